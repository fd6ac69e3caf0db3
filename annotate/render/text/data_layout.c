/* Draws one element over cache lines, a character for each byte, and lists its fields. */
#include "render/text/columns.h"
#include "render/text/data.h"
#include "render/text/terminal.h"

#include <sys/param.h>

enum {
    MAX_PICTURE_LINES = 8,
    MAX_FIELD_ROWS = 16,
    MAX_NAMED = 6 /* of a run of fields without rows */
};

static void draw_byte(FILE *out, const FieldSummary *field, bool is_typed)
{
    const bool is_hot = field != NULL && field->is_hot, is_used = field != NULL && field->reach > 0;
    terminal_ink(out, is_hot ? INK_HOT : is_used ? INK_WARM : INK_FAINT);
    fputc(is_hot ? '#' : is_used ? '+' : field != NULL || !is_typed ? '.' : '_', out);
}

static void draw_line(FILE *out, const LayoutSummary *layout, uint64_t start, uint32_t line_size)
{
    const FieldSummary *field = layout->fields.items, *end = field + layout->fields.count;
    fprintf(out, "%10s  |", text_count((Cost)start).text);
    for (uint64_t byte = start; byte < MIN(start + line_size, layout->size); byte++) {
        while (field < end && field->offset + field->size <= byte)
            field++;
        draw_byte(out, field < end && field->offset <= byte ? field : NULL, layout->type != NULL);
    }
    terminal_ink(out, INK_PLAIN);
    fputs("|\n", out);
}

/* Of a large element, only the lines in which a hot field starts. */
static void draw_lines(FILE *out, const LayoutSummary *layout, uint32_t line_size)
{
    uint64_t next = 0;
    for (; layout->size <= (uint64_t)MAX_PICTURE_LINES * line_size && next < layout->size;
         next += line_size)
        draw_line(out, layout, next, line_size);
    for (size_t i = 0, drawn = 0; i < layout->fields.count && drawn < MAX_PICTURE_LINES; i++) {
        const FieldSummary *field = &layout->fields.items[i];
        if (!field->is_hot || field->offset < next)
            continue;
        next = field->offset / line_size * line_size + line_size;
        draw_line(out, layout, next - line_size, line_size);
        drawn++;
    }
    fprintf(out, "%13s# hot   + used   . cold   %s\n", "",
            layout->type != NULL ? "_ padding" : "(or no field)");
}

static void write_counts(FILE *out, const Column columns[2], const Cost *values)
{
    column_write(out, &columns[0], use_accesses(values), false);
    column_write(out, &columns[1], use_misses(values), false);
}

static void write_row(FILE *out, const Column columns[2], const FieldSummary *fields, size_t count)
{
    const FieldSummary *last = &fields[count - 1];
    Cost values[USE_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        costs_add(values, fields[i].values, USE_VALUES);
    fprintf(out, "%10s %7s  ", text_count((Cost)fields->offset).text,
            text_count((Cost)(last->offset + last->size - fields->offset)).text);
    write_counts(out, columns, values);
    terminal_allow_cut(out);
    terminal_ink(out, fields->is_hot ? INK_HOT : fields->reach > 0 ? INK_PLAIN : INK_FAINT);
    for (size_t i = 0; i < MIN(count, MAX_NAMED); i++) {
        fputs(i > 0 ? ", " : "", out);
        text_write(out, fields[i].name, SYNTAX_PLAIN);
    }
    if (count > MAX_NAMED)
        fprintf(out, " and %zu more", count - MAX_NAMED);
    terminal_ink(out, INK_PLAIN);
    if (count == 1 && *fields->type != '\0') {
        fputs(": ", out);
        text_write(out, fields->type, SYNTAX_PLAIN);
    }
    fputs(count == 1 && fields->reach > 0 && use_accesses(values) == 0
              ? " (accessed with the field before)\n"
              : "\n",
          out);
}

static bool has_own_row(const LayoutSummary *layout, const FieldSummary *field)
{
    return layout->fields.count <= MAX_FIELD_ROWS || field->is_hot ||
           use_misses(field->values) > use_misses(layout->values) / 100;
}

static void write_fields(FILE *out, const LayoutSummary *layout)
{
    Column columns[] = {column_make("Accesses", use_accesses(layout->values)),
                        column_make("D1 misses", use_misses(layout->values))};
    fprintf(out, "%10s %7s  ", "Offset", "Size");
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        column_fit(&columns[i], columns[i].total);
        column_write_title(out, &columns[i]);
    }
    fputs("Field\n", out);
    const FieldSummary *fields = layout->fields.items;
    for (size_t first = 0, end = 0; first < layout->fields.count; first = end) {
        for (end = first + 1; end < layout->fields.count && !has_own_row(layout, &fields[first]) &&
                              !has_own_row(layout, &fields[end]);)
            end++;
        write_row(out, columns, fields + first, end - first);
    }
    if (use_accesses(layout->spread) > 0) {
        fprintf(out, "%20s", "");
        write_counts(out, columns, layout->spread);
        fputs("(no single field, as in memset)\n", out);
    }
}

void render_data_layout(FILE *out, const DataSummary *data, const ObjectSummary *object,
                        const LayoutSummary *layout)
{
    fputc('\n', out);
    if (layout->type == NULL) {
        fputs("No type is known. The stride is ", out);
    } else {
        fputs(layout->source == LAYOUT_OF_POINTERS ? "Through pointers to " : "Type ", out);
        text_write(out, layout->type->name, SYNTAX_PLAIN);
        fputs(", ", out);
    }
    fprintf(out, "%s byte%s", text_count((Cost)layout->size).text, layout->size == 1 ? "" : "s");
    if (use_misses(layout->values) != use_misses(object->values))
        fprintf(out, ", for %s of these misses",
                text_percent(use_misses(layout->values), use_misses(object->values)).text);
    const bool has_parts = layout->fields.count > 1 ||
                           (layout->fields.count == 1 && layout->fields.items->size < layout->size);
    fputs(has_parts ? ":\n" : ".\n", out);
    if (has_parts && layout->source != LAYOUT_OF_POINTERS)
        draw_lines(out, layout, data->line_size);
    if (has_parts)
        write_fields(out, layout);
}
