/* Lists threads, regions and their pairs, and makes a filter of each. */
#include "analysis/tables/scopes.h"

#include "analysis/summary/ranking.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PAIRED = 8 /* of the threads, and of the regions */
};

HtmlScopes html_scopes(const Summary *summary)
{
    const Metric first = metric_of_event(summary->profile, 0);
    uint32_t *thread_rows = rank_rows(&summary->threads, &first);
    uint32_t *region_rows = rank_rows(&summary->regions, &first);
    HtmlScopes threads = {0}, regions = {0}, scopes = {0};
    for (uint32_t i = 0; summary->threads.count > 1 && i < summary->threads.count; i++) {
        const uint32_t *number = table_key(&summary->threads, thread_rows[i]);
        if (*number != 0)
            ARRAY_PUSH(threads, ((HtmlScope){*number, NULL}));
    }
    /* A filter has room for one region, so the user's cannot be narrowed. */
    for (uint32_t i = 0; summary->filter.region == NULL && i < summary->regions.count; i++) {
        const StringId *name = table_key(&summary->regions, region_rows[i]);
        ARRAY_PUSH(regions, ((HtmlScope){0, profile_text(summary->profile, *name)}));
    }
    ARRAY_PUSH(scopes, (HtmlScope){0});
    for (size_t i = 0; i < threads.count || i < regions.count; i++) {
        if (i < threads.count)
            ARRAY_PUSH(scopes, threads.items[i]);
        if (i < regions.count)
            ARRAY_PUSH(scopes, regions.items[i]);
    }
    for (size_t i = 0; i < threads.count && i < MAX_PAIRED; i++)
        for (size_t j = 0; j < regions.count && j < MAX_PAIRED; j++)
            ARRAY_PUSH(scopes, ((HtmlScope){threads.items[i].thread, regions.items[j].region}));
    free(threads.items);
    free(regions.items);
    free(thread_rows);
    free(region_rows);
    return scopes;
}

void html_filter_init(HtmlFilter *narrowed, const Filter *filter, HtmlScope scope)
{
    *narrowed = (HtmlFilter){.filter = *filter};
    if (scope.thread != 0) {
        snprintf(narrowed->thread, sizeof narrowed->thread, "%u", scope.thread);
        narrowed->filter.thread = narrowed->thread;
    }
    if (scope.region != NULL) {
        narrowed->filter.region = scope.region;
        narrowed->filter.region_is_literal = true;
    }
}
