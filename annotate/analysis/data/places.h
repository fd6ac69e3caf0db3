/* What a summary's filters make of the places in data records, and their own lines. */
#ifndef ANNOTATE_ANALYSIS_DATA_PLACES_H
#define ANNOTATE_ANALYSIS_DATA_PLACES_H

#include "analysis/filter/frames.h"
#include "analysis/own/own_contexts.h"
#include "analysis/summary/summary.h"
#include "model/data.h"

/* An own line, or for code that has none the place itself. All is unknown for a remainder. */
typedef struct {
    StringId file;
    uint32_t line;
    StringId function;
} CodeLine;

/* All is private. It must not move. */
typedef struct {
    Profile profile; /* as read */
    const Filter *filter;
    Selection selection;
    Ownership ownership;
    OwnContext *contexts;
    Frame *frames;    /* NULL unless the filter narrows */
    PathMatch *paths; /* likewise; by context number */
    Table lines;      /* a file and line -> the function that it is listed under */
} DataPlaces;

/* Call data_places_free even after an error. */
bool data_places_init(DataPlaces *places, const Summary *summary, Error *error);
void data_places_free(DataPlaces *places);

/* For the place of an access. */
bool data_places_keep(const DataPlaces *places, const DataPlace *at);
CodeLine data_places_access_line(DataPlaces *places, const DataPlace *at);

/* Likewise for an allocation. */
CodeLine data_places_line(DataPlaces *places, const DataPlace *at);

/* Gives `rows` the data records that the filters keep, on their own lines and without contexts.
 * It borrows the summary's names, and has scopes of its own. Free its data even after an error. */
bool data_places_flatten(Profile *rows, const Summary *summary, Error *error);

#endif
