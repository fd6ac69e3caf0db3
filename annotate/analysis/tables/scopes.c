/* Lists threads, regions and their pairs, and makes a filter of each. */
#include "analysis/tables/scopes.h"

#include "analysis/summary/ranking.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    PAIRED = 8, /* of the threads, and of the regions; more of one kind if the other has fewer */
    MAX_PAIRS = PAIRED * PAIRED
};

ScopeChoices scope_choices(const Summary *summary)
{
    const Metric first = metric_lead(summary->profile);
    uint32_t *thread_rows = rank_rows(&summary->threads, &first);
    uint32_t *region_rows = rank_rows(&summary->regions, &first);
    ScopeChoices threads = {0}, regions = {0}, scopes = {0};
    for (uint32_t i = 0; summary->threads.count > 1 && i < summary->threads.count; i++) {
        const uint32_t *number = table_key(&summary->threads, thread_rows[i]);
        if (*number != 0)
            ARRAY_PUSH(threads, ((ScopeChoice){*number, NULL}));
    }
    /* A filter has room for one region, so the user's cannot be narrowed. */
    for (uint32_t i = 0; summary->filter.region == NULL && i < summary->regions.count; i++) {
        const StringId *name = table_key(&summary->regions, region_rows[i]);
        ARRAY_PUSH(regions, ((ScopeChoice){0, profile_text(summary->profile, *name)}));
    }
    ARRAY_PUSH(scopes, (ScopeChoice){0});
    for (size_t i = 0; i < threads.count || i < regions.count; i++) {
        if (i < threads.count)
            ARRAY_PUSH(scopes, threads.items[i]);
        if (i < regions.count)
            ARRAY_PUSH(scopes, regions.items[i]);
    }
    const size_t most_threads = MAX_PAIRS / MAX(MIN(regions.count, PAIRED), 1);
    const size_t most_regions = MAX_PAIRS / MAX(MIN(threads.count, PAIRED), 1);
    for (size_t i = 0; i < threads.count && i < most_threads; i++)
        for (size_t j = 0; j < regions.count && j < most_regions; j++)
            ARRAY_PUSH(scopes, ((ScopeChoice){threads.items[i].thread, regions.items[j].region}));
    free(threads.items);
    free(regions.items);
    free(thread_rows);
    free(region_rows);
    return scopes;
}

void scope_filter_init(ScopeFilter *narrowed, const Filter *filter, ScopeChoice scope)
{
    *narrowed = (ScopeFilter){.filter = *filter};
    if (scope.thread != 0) {
        snprintf(narrowed->thread, sizeof narrowed->thread, "%u", scope.thread);
        narrowed->filter.thread = narrowed->thread;
    }
    if (scope.region != NULL) {
        narrowed->filter.region = scope.region;
        narrowed->filter.region_is_literal = true;
    }
}

RegionTop *region_top_functions(const Summary *summary, const Metric *metric)
{
    const Table *regions = &summary->regions, *functions = &summary->region_functions;
    RegionTop *tops = memory_zeroed(regions->count, sizeof *tops);
    uint32_t *rows = rank_rows(functions, metric);
    for (uint32_t i = 0; i < functions->count; i++) {
        const RegionFunction *key = table_key(functions, rows[i]);
        RegionTop *top = &tops[table_find(regions, &key->region)];
        if (top->count < REGION_TOP_FUNCTIONS)
            top->rows[top->count++] = rows[i];
    }
    free(rows);
    return tops;
}
