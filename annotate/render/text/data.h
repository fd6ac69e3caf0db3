/* The report of annotate --data. */
#ifndef ANNOTATE_RENDER_TEXT_DATA_H
#define ANNOTATE_RENDER_TEXT_DATA_H

#include "analysis/data/data.h"
#include "render/text/report.h"

typedef struct {
    bool shown;
    uint32_t objects; /* the most to list */
} DataView;

bool render_data(FILE *out, const TextReport *report, const DataView *view, Error *error);

/* A row of the table of objects, without its line break. Without values, the titles. */
void render_data_cells(FILE *out, const DataSummary *data, const Cost *values);
void render_data_name(FILE *out, const ObjectSummary *object);

/* All about one object: its findings, lines, layouts and sharing. */
void render_data_object(FILE *out, const TextReport *report, const DataSummary *data,
                        const ObjectSummary *object);

/* For the default report: where to look, if the profile has data. */
void render_data_hint(FILE *out, const Profile *profile);

/* data_layout.c: a picture of the cache lines, and a table of the fields. */
void render_data_layout(FILE *out, const DataSummary *data, const ObjectSummary *object,
                        const LayoutSummary *layout);

#endif
