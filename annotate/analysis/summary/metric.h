/* What a report can show or sort by: an event, or a formula over events. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_METRIC_H
#define ANNOTATE_ANALYSIS_SUMMARY_METRIC_H

#include "base/text.h"
#include "model/formula.h"

typedef struct {
    const char *name; /* lives as long as the profile */
    size_t event;     /* unless the formula has steps */
    double threshold; /* a percentage, or negative if none was given */
    Formula formula;
} Metric;

typedef struct {
    Metric items[MAX_EVENTS];
    size_t count;
} MetricList;

Metric metric_of_event(const Profile *profile, size_t event);

/* Of profile_lead_event. */
Metric metric_lead(const Profile *profile);

/* Refuses a rate, since callers add values up. An error lists the names that the profile has. */
bool metric_find(const Profile *profile, const char *name, Metric *metric, Error *error);

/* Likewise, but takes a rate too. */
bool metric_find_any(const Profile *profile, const char *name, Metric *metric, Error *error);

/* Of the events, and of the formulas that they allow. The caller frees the items. */
TextList metric_names(const Profile *profile);

/* Parses "A,B:90,C", where a number is a threshold. "all" is every event. Takes rates too. */
bool metric_list_parse(const Profile *profile, const char *text, MetricList *list, Error *error);

/* The few that fit a terminal, the lead first. */
MetricList metric_list_default(const Profile *profile, bool with_rates);

/* A rate has no share of a total: its values do not add up. */
bool metric_is_rate(const Metric *metric);

/* Saturates rather than overflows. A rate is in millionths, so write it with metric_text. */
Cost metric_value(const Metric *metric, const Cost *costs);

/* A value for people, without the mark of an estimate. A NULL metric is a plain count. */
NumberText metric_text(const Metric *metric, Cost value);

/* A number from 0 to 100, with or without a percent sign. */
bool percentage_parse(const char *text, double *percentage, Error *error);

#endif
