/* Ranks the causes of cycles by how far they moved. */
#include "analysis/compare/cycle_changes.h"

#include "analysis/summary/bottleneck.h"

#include <stdlib.h>

enum {
    MOST_PARTS = 3,
    LEAST_PART = 10 /* one in this many of the largest change */
};

typedef struct {
    const char *name;
    Cost change;
} Part;

static int compare_parts(const void *a, const void *b)
{
    const Part *left = a, *right = b;
    const int by_size = COMPARE(cost_size(right->change), cost_size(left->change));
    return by_size != 0 ? by_size : strcmp(left->name, right->name);
}

static size_t list_parts(Part *parts, const CycleColumns *columns, const Cost *old, const Cost *new)
{
    size_t count = 0;
    if (columns->has_details) {
        for (const Cause *at = cycle_causes; at < cycle_causes + CAUSE_COUNT; at++)
            parts[count++] =
                (Part){at->noun, cause_cycles(columns, at, new) - cause_cycles(columns, at, old)};
        return count;
    }
    for (const Category *at = cycle_categories; at < cycle_categories + CATEGORY_COUNT; at++)
        parts[count++] =
            (Part){at->name, category_cycles(columns, at, new) - category_cycles(columns, at, old)};
    return count;
}

CycleRemark cycle_change_parts(const CycleColumns *columns, Unit unit, const Cost *old,
                               const Cost *new)
{
    static const Cost none[MAX_EVENTS];
    CycleRemark remark = {""};
    if (!columns->has_stalls)
        return remark;
    Part parts[CAUSE_COUNT];
    const size_t count =
        list_parts(parts, columns, old != NULL ? old : none, new != NULL ? new : none);
    qsort(parts, count, sizeof *parts, compare_parts);
    for (size_t i = 0; i < MOST_PARTS && parts[i].change != 0 &&
                       cost_size(parts[i].change) >= cost_size(parts[0].change) / LEAST_PART;
         i++) {
        const size_t length = strlen(remark.text);
        snprintf(remark.text + length, sizeof remark.text - length, "%s%s %s%s", i > 0 ? ", " : "",
                 parts[i].name, parts[i].change > 0 ? "+" : "",
                 unit_text(unit, parts[i].change).text);
    }
    return remark;
}

void cycle_remark_add_verdict(CycleRemark *remark, const CycleColumns *columns, const Cost *new)
{
    const Bottleneck verdict = bottleneck_judge(columns, new);
    const size_t length = strlen(remark->text);
    if (verdict.cause != NULL)
        snprintf(remark->text + length, sizeof remark->text - length, "; now %s", verdict.text);
}

/* 1 for a notable rise, -1 for such a fall, and otherwise 0. */
static int direction(Cost old, Cost new)
{
    if (old <= 0 || new < 0 ||
        (WideCost)100 * cost_size(new - old) < (WideCost)NOTABLE_PERCENT * old)
        return 0;
    return new > old ? 1 : -1;
}

CycleRemark cycle_change_against_ir(Cost old_ir, Cost new_ir, Cost old_cycles, Cost new_cycles)
{
    CycleRemark remark = {""};
    const int cycles = direction(old_cycles, new_cycles);
    if (cycles * direction(old_ir, new_ir) < 0)
        snprintf(remark.text, sizeof remark.text,
                 "Ir %s by %s, but Cycles %s by %s: the model expects %s run from %s instructions",
                 cycles > 0 ? "fell" : "rose", text_percent(llabs(new_ir - old_ir), old_ir).text,
                 cycles > 0 ? "rose" : "fell",
                 text_percent(llabs(new_cycles - old_cycles), old_cycles).text,
                 cycles > 0 ? "a slower" : "a faster", cycles > 0 ? "fewer" : "more");
    return remark;
}
