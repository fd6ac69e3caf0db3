/* Ranks own lines by how far their costs moved. Files and lines are paired as in a diff. */
#include "analysis/compare/line_pairs.h"
#include "analysis/gate/changes.h"
#include "analysis/gate/cycle_notes.h"

#include <stdlib.h>
#include <sys/param.h>

/* The values of a row that is to be paired. */
enum {
    PAIRED_IR,
    PAIRED_SOURCE, /* its row among the measurement's lines */
    PAIRED_VALUES
};

typedef struct {
    const Measurement *sides[SIDES];
    int columns[SIDES];
    Table tables[SIDES]; /* Line -> PAIRED_VALUES */
    Changes changes;
    Change others;
    bool is_of_cycles;
} Explanation;

static const Cost *values_at(const Explanation *explanation, Side side, uint32_t row)
{
    return table_values(&explanation->sides[side]->lines.rows, row);
}

/* The baseline has no partner for such a line, which would only be mistaken for another's. */
static bool would_be_summed(const Explanation *explanation, const int *old_columns, uint32_t row)
{
    const Cost *largest = explanation->sides[SIDE_OLD]->lines.largest_other;
    for (size_t i = 0; i < explanation->sides[SIDE_NEW]->quantities.strings.count; i++)
        if (old_columns[i] >= 0 &&
            values_at(explanation, SIDE_NEW, row)[i] > largest[old_columns[i]])
            return false;
    return true;
}

static void add_candidate(Explanation *explanation, Side side, uint32_t row, uint32_t file)
{
    const MeasuredLine *line = table_key(&explanation->sides[side]->lines.rows, row);
    /* Code without a line number does not move with the rest, so it is a group of its own. */
    const Line key = {{line->line == 0}, {file}, line->line};
    table_set(&explanation->tables[side], &key,
              (Cost[]){values_at(explanation, side, row)[0], row});
}

static void list_candidates(Explanation *explanation)
{
    const Measurement *old = explanation->sides[SIDE_OLD], *new = explanation->sides[SIDE_NEW];
    uint32_t *partners =
        pairing_match_paths((const Interner *[]){&old->lines.files, &new->lines.files});
    for (uint32_t row = 0; row < old->lines.rows.count; row++) {
        const uint32_t file = ((const MeasuredLine *)table_key(&old->lines.rows, row))->file.index;
        add_candidate(explanation, SIDE_OLD, row,
                      partners[file] != TABLE_NO_ROW
                          ? partners[file]
                          : (uint32_t) new->lines.files.strings.count + file);
    }
    free(partners);
    int old_columns[MAX_QUANTITIES] = {0};
    for (size_t i = 0; i < new->quantities.strings.count; i++)
        old_columns[i] = measurement_find_quantity(old, new->quantities.strings.items[i]);
    for (uint32_t row = 0; row < new->lines.rows.count; row++) {
        if (would_be_summed(explanation, old_columns, row))
            explanation->others.after +=
                values_at(explanation, SIDE_NEW, row)[explanation->columns[SIDE_NEW]];
        else
            add_candidate(explanation, SIDE_NEW, row,
                          ((const MeasuredLine *)table_key(&new->lines.rows, row))->file.index);
    }
}

/* Names the change after this side's line, and gives that line's cost. */
static Cost take_side(const Explanation *explanation, LinePair pair, Side side, Change *change)
{
    if (pair.rows[side] == TABLE_NO_ROW)
        return 0;
    const MeasuredLines *lines = &explanation->sides[side]->lines;
    const uint32_t row =
        (uint32_t)table_values(&explanation->tables[side], pair.rows[side])[PAIRED_SOURCE];
    const MeasuredLine *line = table_key(&lines->rows, row);
    const Cost *values = table_values(&lines->rows, row);
    change->name = interner_text(&lines->files, line->file);
    change->function = measured_lines_function(lines, row);
    change->old_line = change->line != line->line ? change->line : 0;
    change->line = line->line;
    change->estimated |= values[LINE_IS_ESTIMATE] != 0;
    return values[explanation->columns[side]];
}

static void explain_cycles(const Explanation *explanation, LinePair pair, Change *change)
{
    const Cost *values[SIDES] = {NULL};
    for (Side side = 0; side < SIDES; side++) {
        if (pair.rows[side] == TABLE_NO_ROW)
            continue;
        const Cost *paired = table_values(&explanation->tables[side], pair.rows[side]);
        values[side] = values_at(explanation, side, (uint32_t)paired[PAIRED_SOURCE]);
    }
    gate_explain_cycles(change, explanation->sides[SIDE_OLD], values[SIDE_OLD],
                        explanation->sides[SIDE_NEW], values[SIDE_NEW],
                        values[SIDE_NEW] != NULL ? values[SIDE_NEW] + LINE_CYCLE_EVENTS : NULL);
}

static void add_pair(Explanation *explanation, LinePair pair)
{
    const Cost small =
        explanation->sides[SIDE_OLD]->lines.largest_other[explanation->columns[SIDE_OLD]];
    Change change = {0};
    change.before = take_side(explanation, pair, SIDE_OLD, &change);
    change.after = take_side(explanation, pair, SIDE_NEW, &change);
    if (pair.rows[SIDE_OLD] == TABLE_NO_ROW)
        change.remark = small > 0 ? "new, or small before" : "new";
    if (pair.rows[SIDE_NEW] == TABLE_NO_ROW)
        change.remark = small > 0 ? "removed, or small now" : "removed";
    /* Such a line may have been listed on one side only for another quantity. */
    if (change.remark != NULL && MAX(change.before, change.after) <= small) {
        explanation->others.before += change.before;
        explanation->others.after += change.after;
    } else {
        if (explanation->is_of_cycles)
            explain_cycles(explanation, pair, &change);
        changes_add(&explanation->changes, change);
    }
}

static Cost without_own_line(const Explanation *explanation, Side side)
{
    const Measurement *measurement = explanation->sides[side];
    const int column = explanation->columns[side];
    Cost sums[MAX_QUANTITIES];
    measured_lines_sum(&measurement->lines, sums);
    return MAX(measurement->totals[column] - sums[column], 0);
}

Changes gate_explain_lines(const Measurement *old, const Measurement *new, const char *quantity)
{
    if (!measured_lines_any(&old->lines) || !measured_lines_any(&new->lines))
        return (Changes){0};
    Explanation explanation = {.sides = {old, new},
                               .others = {.name = OTHER_LINES},
                               .is_of_cycles = quantity_is_cycles(quantity)};
    for (Side side = 0; side < SIDES; side++) {
        explanation.columns[side] = measurement_find_quantity(explanation.sides[side], quantity);
        explanation.tables[side] = table_make(sizeof(Line), PAIRED_VALUES);
    }
    explanation.others.before = old->lines.others[explanation.columns[SIDE_OLD]];
    list_candidates(&explanation);
    const LinePairs pairs = line_pairs_find(
        (const Table *[]){&explanation.tables[SIDE_OLD], &explanation.tables[SIDE_NEW]});
    for (size_t i = 0; i < pairs.count; i++)
        add_pair(&explanation, pairs.items[i]);
    changes_add(&explanation.changes, explanation.others);
    changes_add(&explanation.changes,
                (Change){NO_OWN_LINE, without_own_line(&explanation, SIDE_OLD),
                         without_own_line(&explanation, SIDE_NEW),
                         .estimated = new->lines.has_unplaced});
    free(pairs.items);
    for (Side side = 0; side < SIDES; side++)
        table_free(&explanation.tables[side]);
    explanation.changes.unit = new->unit;
    changes_drop_minor_whys(&explanation.changes);
    return explanation.changes;
}
