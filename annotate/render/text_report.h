/* The sections of the report for the terminal. */
#ifndef ANNOTATE_RENDER_TEXT_REPORT_H
#define ANNOTATE_RENDER_TEXT_REPORT_H

#include "analysis/listing.h"
#include "analysis/ranking.h"
#include "read/source.h"

#include <stdio.h>

typedef struct {
    const Summary *summary;
    MetricList shown, sort_keys;
    bool inclusive; /* what the function table sorts by and shows */
    Ranking ranking;
} TextReport;

/* text_overview.c: what was run, the warnings and the totals. */
void render_overview(FILE *out, const TextReport *report);

/* text_functions.c: the significant functions, and which of them lack debug information. */
void render_function_table(FILE *out, const TextReport *report);

/* The name, then its file, or its object if it has no file. */
void render_function_name(FILE *out, const Profile *profile, const Function *function);

/* text_scopes.c: the threads if there are several, and each named region with its top functions. */
void render_threads(FILE *out, const TextReport *report);
void render_regions(FILE *out, const TextReport *report);

/* text_source.c: each line that has a cost, with `context` lines around it. */
void render_sources(FILE *out, const TextReport *report, const Listing *listing,
                    const SourcePath *search, uint32_t context);

#endif
