/* Finds metrics by name, and evaluates them. */
#include "analysis/metric.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_COLUMNS = 4
};

static const struct {
    const char *name;
    const char *events[3];
} sums[] = {
    {"L1miss", {"I1mr", "D1mr", "D1mw"}},
    {"LLmiss", {"ILmr", "DLmr", "DLmw"}},
};

Metric metric_of_event(const Profile *profile, size_t event)
{
    return (Metric){profile_text(profile, profile->events[event]), UINT64_C(1) << event, -1};
}

static bool find_event(const Profile *profile, const char *name, Metric *metric)
{
    for (size_t event = 0; event < profile->event_count; event++) {
        *metric = metric_of_event(profile, event);
        if (strcmp(metric->name, name) == 0)
            return true;
    }
    return false;
}

static bool make_sum(const Profile *profile, size_t sum, Metric *metric)
{
    *metric = (Metric){sums[sum].name, 0, -1};
    for (size_t i = 0; i < COUNT_OF(sums[sum].events); i++) {
        Metric term;
        if (!find_event(profile, sums[sum].events[i], &term))
            return false;
        metric->events |= term.events;
    }
    return true;
}

bool metric_find(const Profile *profile, const char *name, Metric *metric, Error *error)
{
    if (find_event(profile, name, metric))
        return true;
    for (size_t sum = 0; sum < COUNT_OF(sums); sum++)
        if (strcmp(sums[sum].name, name) == 0 && make_sum(profile, sum, metric))
            return true;

    error_set(error, "the profile has no event '%s'. It has:", name);
    for (size_t i = 0; i < profile->event_count + COUNT_OF(sums); i++) {
        if (i < profile->event_count)
            *metric = metric_of_event(profile, i);
        else if (!make_sum(profile, i - profile->event_count, metric))
            continue;
        const Error so_far = *error;
        error_set(error, "%s %s", so_far.text, metric->name);
    }
    return false;
}

static bool append_item(const Profile *profile, char *item, MetricList *list, Error *error)
{
    if (list->count == COUNT_OF(list->items))
        return FAIL(error, "there are more than %zu events in the list", list->count);
    Metric *metric = &list->items[list->count++];
    char *colon = strrchr(item, ':');
    if (colon == NULL || find_event(profile, item, metric))
        return metric_find(profile, item, metric, error);
    *colon = '\0';
    return metric_find(profile, item, metric, error) &&
           percentage_parse(colon + 1, &metric->threshold, error);
}

static MetricList first_events(const Profile *profile, size_t limit)
{
    MetricList list = {0};
    for (; list.count < profile->event_count && list.count < limit; list.count++)
        list.items[list.count] = metric_of_event(profile, list.count);
    return list;
}

bool metric_list_parse(const Profile *profile, const char *text, MetricList *list, Error *error)
{
    if (strcmp(text, "all") == 0) {
        *list = first_events(profile, MAX_EVENTS);
        return true;
    }
    list->count = 0;
    char *copy = memory_printf("%s", text);
    bool ok = true;
    for (char *rest = copy; ok && rest != NULL;)
        ok = append_item(profile, strsep(&rest, ","), list, error);
    free(copy);
    return ok;
}

MetricList metric_list_default(const Profile *profile)
{
    MetricList list = first_events(profile, 1);
    for (size_t sum = 0; sum < COUNT_OF(sums); sum++)
        list.count += make_sum(profile, sum, &list.items[list.count]);
    list.count += find_event(profile, "Allocs", &list.items[list.count]) &&
                  list.items[list.count].events != list.items[0].events;
    return list.count > 1 ? list : first_events(profile, DEFAULT_COLUMNS);
}

Cost metric_value(const Metric *metric, const Cost *costs)
{
    Cost value = 0;
    for (uint64_t events = metric->events; events != 0; events &= events - 1) {
        const Cost term = costs[__builtin_ctzll(events)];
        if (!costs_add(&value, &term, 1))
            return term > 0 ? INT64_MAX : INT64_MIN;
    }
    return value;
}

bool percentage_parse(const char *text, double *percentage, Error *error)
{
    char *end = NULL;
    *percentage = strtod(text, &end);
    if (end != text && (*end == '\0' || strcmp(end, "%") == 0) && *percentage >= 0 &&
        *percentage <= 100)
        return true;
    return FAIL(error, "'%s' is not a percentage from 0 to 100", text);
}
