/* Builds the table of lines, and looks things up in it. */
#include "model/measured_lines.h"

#include <string.h>

MeasuredLines measured_lines_make(void)
{
    return (MeasuredLines){.rows = table_make(sizeof(MeasuredLine), LINE_VALUES)};
}

void measured_lines_free(MeasuredLines *lines)
{
    interner_free(&lines->files);
    interner_free(&lines->functions);
    table_free(&lines->rows);
}

Cost *measured_lines_add(MeasuredLines *lines, const char *file, uint32_t line,
                         const char *function)
{
    const uint32_t known = lines->rows.count;
    Cost *values = table_add_values(&lines->rows,
                                    &(MeasuredLine){interner_add_text(&lines->files, file), line});
    if (lines->rows.count > known)
        values[LINE_FUNCTION] = interner_add_text(&lines->functions, function).index;
    return values;
}

const char *measured_lines_function(const MeasuredLines *lines, uint32_t row)
{
    return interner_text(&lines->functions,
                         (StringId){(uint32_t)table_values(&lines->rows, row)[LINE_FUNCTION]});
}

bool measured_lines_any(const MeasuredLines *lines)
{
    return lines->rows.count > 0 || costs_any(lines->others, MAX_QUANTITIES);
}

bool measured_lines_sum(const MeasuredLines *lines, Cost sums[MAX_QUANTITIES])
{
    memcpy(sums, lines->others, sizeof lines->others);
    bool ok = true;
    for (uint32_t row = 0; row < lines->rows.count; row++)
        ok &= costs_add(sums, table_values(&lines->rows, row), MAX_QUANTITIES);
    return ok;
}
