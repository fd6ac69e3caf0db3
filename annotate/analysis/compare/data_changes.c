/* Pairs the data objects of two profiles: heap objects as own lines are, and the others by name. */
#include "analysis/compare/diff.h"
#include "analysis/data/data.h"

typedef enum {
    CHANGE_MISSES,
    CHANGE_LAST_MISSES,
    CHANGE_CONFLICTS,
    CHANGE_UNUSED_BYTES,
    CHANGE_VALUES
} ChangeValue;

const MetricList diff_data_metrics = {{{"D1miss", CHANGE_MISSES, .threshold = -1},
                                       {"DLmiss", CHANGE_LAST_MISSES, .threshold = -1},
                                       {"Conflicts", CHANGE_CONFLICTS, .threshold = -1},
                                       {"UnusedBytes", CHANGE_UNUSED_BYTES, .threshold = -1}},
                                      CHANGE_VALUES};

static Line key_of(Diff *diff, const ObjectSummary *object, Side side)
{
    Profile *rows = &diff->pairing.rows;
    if (object->line.line == 0) {
        const Function named = {.name = profile_add_text(rows, object->name)};
        return (Line){.function = profile_add_function(rows, named)};
    }
    const StringId file = diff->pairing.file_of[side][object->line.file.index];
    return (Line){profile_add_function(rows, (Function){.file = file}), file, object->line.line};
}

static bool add_side(Diff *diff, const Summary *summary, Side side, Error *error)
{
    DataSummary data;
    const bool ok = data_summary_build(&data, summary, NULL, error);
    diff->data[side] = table_make(sizeof(Line), CHANGE_VALUES);
    for (size_t i = 0; ok && i < data.objects.count; i++) {
        const Cost *values = data.objects.items[i].values;
        const Line key = key_of(diff, &data.objects.items[i], side);
        costs_add_row(&diff->data[side], &key,
                      (const Cost[]){use_misses(values), use_last_misses(values),
                                     values[USE_CONFLICT], values[USE_FETCHED] - values[USE_USED]});
    }
    data_summary_free(&data);
    return ok;
}

bool diff_add_data(Diff *diff, const Summary summaries[SIDES], Error *error)
{
    diff->has_data = summaries[SIDE_OLD].profile->data.line_size != 0 &&
                     summaries[SIDE_NEW].profile->data.line_size != 0;
    if (!diff->has_data)
        return true;
    if (!add_side(diff, &summaries[SIDE_OLD], SIDE_OLD, error) ||
        !add_side(diff, &summaries[SIDE_NEW], SIDE_NEW, error))
        return false;
    diff_list_lines(&diff->changes[CHANGES_DATA],
                    (const Table *[]){&diff->data[SIDE_OLD], &diff->data[SIDE_NEW]});
    return true;
}
