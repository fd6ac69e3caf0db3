/* Adds up the costs of the lines in question, and takes the largest. */
#include "analysis/tables/places.h"

typedef struct {
    const Summary *summary;
    const Metric *metric;
    Line wanted; /* a function if its line is 0, and otherwise a file and a line */
    Table sizes; /* Line -> its cost by the metric */
} Search;

static void add(Search *search, Line line, const Cost *costs)
{
    const Line *wanted = &search->wanted;
    const bool matches = wanted->line == 0
                             ? line.function.index == wanted->function.index
                             : line.line == wanted->line && same_string(line.file, wanted->file);
    if (!matches || line.line == 0 || !search->summary->functions[line.function.index].present)
        return;
    const Cost value = metric_value(search->metric, costs);
    costs_add_row(&search->sizes, &line, &value); /* an overflow could only spoil the choice */
}

/* The lines that call inlined code are only in the profile's own rows. */
static void add_inlined(Search *search, const Site *site, const Cost *costs)
{
    const Profile *profile = search->summary->profile;
    for (uint32_t number = profile_scope(profile, site->scope)->inlined; number != 0;) {
        const InlinedCopy *copy = table_key(&profile->copies, number - 1);
        add(search, (Line){site->function, copy->call_file, copy->call_line}, costs);
        number = copy->parent;
    }
}

/* Lines of the preferred file come before all others. */
static bool find_hottest(Search search, StringId preferred, Line *hottest)
{
    const Summary *summary = search.summary;
    const Table *costs = &summary->profile->costs, *calls = &summary->profile->calls;
    search.sizes = table_make(sizeof(Line), 1);
    for (uint32_t row = 0; row < summary->lines.count; row++)
        add(&search, *(const Line *)table_key(&summary->lines, row),
            table_values(&summary->lines, row));
    for (uint32_t row = 0; row < summary->line_calls.count; row++)
        add(&search, ((const LineCall *)table_key(&summary->line_calls, row))->line,
            table_values(&summary->line_calls, row) + CALL_COSTS);
    for (uint32_t row = 0; row < costs->count; row++)
        add_inlined(&search, table_key(costs, row), table_values(costs, row));
    for (uint32_t row = 0; row < calls->count; row++)
        add_inlined(&search, &((const Call *)table_key(calls, row))->site,
                    table_values(calls, row) + CALL_COSTS);

    Cost most = 0;
    for (uint32_t row = 0; row < search.sizes.count; row++) {
        const Line *line = table_key(&search.sizes, row);
        const Cost size = *table_values(&search.sizes, row);
        const int by_file =
            COMPARE(same_string(line->file, preferred), same_string(hottest->file, preferred));
        if (row == 0 || by_file > 0 || (by_file == 0 && size > most)) {
            *hottest = *line;
            most = size;
        }
    }
    const bool found = search.sizes.count > 0;
    table_free(&search.sizes);
    return found;
}

Line function_hottest_line(const Summary *summary, const Metric *metric, FunctionId id)
{
    Line line = {id, profile_function(summary->profile, id)->file, 0};
    find_hottest((Search){summary, metric, .wanted = line}, line.file, &line);
    return line;
}

bool line_hottest_function(const Summary *summary, const Metric *metric, StringId file,
                           uint32_t line, FunctionId *id)
{
    Line found = {.file = file, .line = line};
    const bool exists =
        line != 0 && find_hottest((Search){summary, metric, .wanted = found}, file, &found);
    *id = found.function;
    return exists;
}
