/* The sections of the report for the terminal. */
#ifndef ANNOTATE_RENDER_TEXT_REPORT_H
#define ANNOTATE_RENDER_TEXT_REPORT_H

#include "analysis/own/own_lines.h"
#include "analysis/summary/ranking.h"
#include "analysis/tables/grouping.h"
#include "analysis/tables/listing.h"
#include "read/source.h"

#include <stdio.h>

#define NEWER_TEXT "is newer than the profile, so costs may be in the wrong places"

enum {
    TAB_WIDTH = 8
};

typedef enum {
    SHOW_CALLERS = 1 << 0,
    SHOW_CALLEES = 1 << 1
} ShownCalls;

/* What a row of source or of instructions stands for. */
typedef struct {
    StringId file;
    uint32_t line;
    uint32_t callee_after; /* as in ListingKey */
    const Cost *costs;     /* or NULL; they last for the call */
    bool estimated;
} ListedRow;

typedef struct {
    const Summary *summary;
    MetricList shown, sort_keys;
    bool inclusive; /* what the function table sorts by and shows */
    bool percentages, setup_last;
    unsigned calls;     /* ShownCalls flags: what stands around each function of the table */
    bool has_threshold; /* the user gave one */
    Ranking ranking;
    size_t library_rows_dropped; /* from the ranking */
    SourcePath search;
    uint32_t context; /* lines shown around one that has a cost */
    /* Optional: called before each row of render_sources and render_disassembly is written. */
    void (*observe)(void *observer, const ListedRow *row);
    void *observer;
} TextReport;

/* overview.c: what was run, the warnings and the totals. */
void render_overview(FILE *out, const TextReport *report);

/* With `setup_last`, the overview leaves the caches, the trigger and the events to this. */
void render_setup(FILE *out, const TextReport *report);

/* own_lines.c */
void render_own_lines(FILE *out, const TextReport *report, const OwnLines *own, uint32_t most);

/* functions.c: the significant functions, and which of them lack debug information. */
void render_function_table(FILE *out, const TextReport *report);

/* The name, then its home: its file, or its object if it has no file. */
void render_function_name(FILE *out, const Profile *profile, const Function *function);
void render_function_home(FILE *out, const Profile *profile, const Function *function);

/* scopes.c: the threads if there are several, and each named region with its top functions. */
void render_threads(FILE *out, const TextReport *report);
void render_regions(FILE *out, const TextReport *report);

/* layout.c: drops the last columns until names have room in `width`, and says so. */
void render_narrowed(FILE *out, TextReport *report, uint32_t width);

/* groups.c */
bool render_groups(FILE *out, const TextReport *report, GroupKind kind, Error *error);

/* source.c: each line that has a cost, with those around it. */
void render_sources(FILE *out, const TextReport *report, const Listing *listing);

/* The listing of one file that cannot be found: its rows without their text. */
void render_lines_without_source(FILE *out, const TextReport *report, const Listing *listing);

/* disassembly.c: the functions that match, or the first few if the glob is empty. */
bool render_disassembly(FILE *out, const TextReport *report, const char *glob, Error *error);
bool render_function_disassembly(FILE *out, const TextReport *report, FunctionId id, Error *error);

/* report.c: tells the report's observer, if it has one. */
void render_announce(const TextReport *report, ListedRow row);

/* With its tabs expanded. */
void render_source_text(FILE *out, const char *text);

/* Each of these ends the line. */
void render_call(FILE *out, const Profile *profile, FunctionId function, Cost count);
void render_inlined_call(FILE *out, const char *name);
void render_warning(FILE *out, const char *path, const char *problem);

#endif
