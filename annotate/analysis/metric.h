/* What a report can show or sort by: an event, or a named sum of events. */
#ifndef ANNOTATE_ANALYSIS_METRIC_H
#define ANNOTATE_ANALYSIS_METRIC_H

#include "model/profile.h"

typedef struct {
    const char *name; /* lives as long as the profile */
    uint64_t events;  /* a bit for each event in the sum */
    double threshold; /* a percentage, or negative if none was given */
} Metric;

typedef struct {
    Metric items[MAX_EVENTS];
    size_t count;
} MetricList;

Metric metric_of_event(const Profile *profile, size_t event);

/* An error lists the names that the profile has. */
bool metric_find(const Profile *profile, const char *name, Metric *metric, Error *error);

/* Parses "A,B:90,C", where a number is a threshold. "all" is every event. */
bool metric_list_parse(const Profile *profile, const char *text, MetricList *list, Error *error);

/* The few that fit a terminal. */
MetricList metric_list_default(const Profile *profile);

/* Saturates rather than overflows. */
Cost metric_value(const Metric *metric, const Cost *costs);

/* A number from 0 to 100, with or without a percent sign. */
bool percentage_parse(const char *text, double *percentage, Error *error);

#endif
