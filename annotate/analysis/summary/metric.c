/* Finds metrics by name, and evaluates them. */
#include "analysis/summary/metric.h"

#include "model/cycle_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_COLUMNS = 4,
    RATE_SCALE = 1000000
};

Metric metric_of_event(const Profile *profile, size_t event)
{
    return (Metric){.name = profile_event_name(profile, event), .event = event, .threshold = -1};
}

Metric metric_lead(const Profile *profile)
{
    return metric_of_event(profile, profile_lead_event(profile));
}

static bool find_event(const Profile *profile, const char *name, Metric *metric)
{
    const size_t event = profile_find_event(profile, name);
    if (event != NO_EVENT)
        *metric = metric_of_event(profile, event);
    return event != NO_EVENT;
}

static bool find_formula(const Profile *profile, const char *name, Metric *metric, Error *error)
{
    *metric = (Metric){.name = formula_name(profile, name), .threshold = -1};
    return metric->name != NULL && formula_compile(profile, name, &metric->formula, error);
}

TextList metric_names(const Profile *profile)
{
    TextList names = {0};
    for (size_t event = 0; event < profile->event_count; event++)
        ARRAY_PUSH(names, profile_event_name(profile, event));
    Metric metric;
    Error unused;
    for (const BuiltInFormula *entry = built_in_formulas; entry->name != NULL; entry++)
        if (find_formula(profile, entry->name, &metric, &unused) &&
            metric.formula.built_in == entry)
            ARRAY_PUSH(names, entry->name);
    for (uint32_t row = 0; row < profile->formulas.count; row++)
        ARRAY_PUSH(names,
                   profile_text(profile, *(const StringId *)table_key(&profile->formulas, row)));
    return names;
}

bool metric_find_any(const Profile *profile, const char *name, Metric *metric, Error *error)
{
    if (find_event(profile, name, metric) || find_formula(profile, name, metric, error))
        return true;
    if (metric->name != NULL)
        return false;
    error_set(error, "the profile has no event '%s'. It has:", name);
    const TextList names = metric_names(profile);
    for (size_t i = 0; i < names.count; i++)
        error_append(error, " %s", names.items[i]);
    free(names.items);
    return false;
}

bool metric_find(const Profile *profile, const char *name, Metric *metric, Error *error)
{
    return metric_find_any(profile, name, metric, error) &&
           (!metric_is_rate(metric) ||
            FAIL(error, "%s is a rate, and this needs a count that adds up", name));
}

static bool append_item(const Profile *profile, char *item, MetricList *list, Error *error)
{
    if (list->count == COUNT_OF(list->items))
        return FAIL(error, "there are more than %zu events in the list", list->count);
    Metric *metric = &list->items[list->count++];
    char *colon = strrchr(item, ':');
    if (colon == NULL || find_event(profile, item, metric))
        return metric_find_any(profile, item, metric, error);
    *colon = '\0';
    return metric_find_any(profile, item, metric, error) &&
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

MetricList metric_list_default(const Profile *profile, bool with_rates)
{
    MetricList list = first_events(profile, 1);
    Error unused;
    if (cycle_columns_find(profile).has_stalls) {
        list.items[0] = metric_lead(profile);
        list.count += find_event(profile, "Ir", &list.items[list.count]);
        list.count +=
            with_rates && metric_find_any(profile, "IPC", &list.items[list.count], &unused);
    }
    static const char *const others[] = {"L1miss", "LLmiss", "Allocs"};
    for (size_t i = 0; i < COUNT_OF(others) && list.count > 0; i++)
        list.count += strcmp(others[i], list.items[0].name) != 0 &&
                      metric_find_any(profile, others[i], &list.items[list.count], &unused);
    return list.count > 1 ? list : first_events(profile, DEFAULT_COLUMNS);
}

bool metric_is_rate(const Metric *metric)
{
    return metric->formula.step_count > 0 && !metric->formula.additive;
}

Cost metric_value(const Metric *metric, const Cost *costs)
{
    if (metric->formula.step_count == 0)
        return costs[metric->event];
    const long double value =
        formula_value(&metric->formula, costs, metric_is_rate(metric) ? RATE_SCALE : 1);
    if (isnan(value))
        return 0;
    if (value >= (long double)INT64_MAX || value <= (long double)INT64_MIN)
        return value > 0 ? INT64_MAX : INT64_MIN;
    return (Cost)(value < 0 ? value - 0.5L : value + 0.5L);
}

NumberText metric_text(const Metric *metric, Cost value)
{
    if (metric == NULL || !metric_is_rate(metric))
        return text_count(value);
    const BuiltInFormula *built_in = metric->formula.built_in;
    NumberText number;
    snprintf(number.text, sizeof number.text,
             built_in != NULL && built_in->percentage ? "%.2f%%" : "%.3f",
             (double)value / RATE_SCALE);
    return number;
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
