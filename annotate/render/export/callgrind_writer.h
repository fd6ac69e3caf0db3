/* What the files of the callgrind writer share. */
#ifndef ANNOTATE_RENDER_EXPORT_CALLGRIND_WRITER_H
#define ANNOTATE_RENDER_EXPORT_CALLGRIND_WRITER_H

#include "analysis/heap/heap.h"
#include "cgprof_format.h"

#include <stdio.h>

#define RECORD(NAME) CGPROF_RECORD_PREFIX CGPROF_RECORD_##NAME

/* An id in the file is the profile's own index plus one. */
typedef enum {
    DEFINED_OBJECT,
    DEFINED_FILE,
    DEFINED_NAME,
    DEFINED_FUNCTION,
    DEFINED_COPY,
    DEFINED_KINDS
} DefinedKind;

typedef struct {
    FunctionId function;
    Place place;
} FunctionPlace;

typedef struct {
    FILE *out;
    const Profile *profile;
    bool has_addresses;
    uint32_t part;                    /* from 1 */
    uint32_t *defined[DEFINED_KINDS]; /* by index: the last part that defined the id */
    uint32_t function;                /* of the last fn=, or TABLE_NO_ROW */
    StringId file;
    uint32_t thread, region, copy;
    Table places;     /* the part's FunctionPlaces; the row plus one is the id of its #:line */
    Table heap_lines; /* likewise, of its #:heap-line */

    HeapSummary heap;
    uint64_t next_heap_thread; /* the sites of lower ones are written */
    uint32_t *context_places;  /* by context number: its place among those written, from 1 */
    uint32_t written_contexts, earlier_contexts; /* in all, and before this part */
} CallgrindWriter;

/* Ends a line with the costs, less any trailing zeros. */
void callgrind_write_costs(const CallgrindWriter *writer, const Cost *costs);

void callgrind_write_function(CallgrindWriter *writer, FunctionId id);
void callgrind_write_self(CallgrindWriter *writer, const Site *site, const Cost *costs);
void callgrind_write_call(CallgrindWriter *writer, const Call *call, const Cost *values);
void callgrind_write_jump(CallgrindWriter *writer, const Jump *jump, const Cost *values);

/* Each gives an id, after defining it if this part has not. An unknown line has the id 0. */
uint32_t callgrind_define_function(CallgrindWriter *writer, FunctionId id);
uint32_t callgrind_define_line(CallgrindWriter *writer, FunctionPlace line);
uint32_t callgrind_define_heap_line(CallgrindWriter *writer, FunctionPlace line);

/* The fields THREAD REGION CONTEXT. */
void callgrind_write_circumstances(const CallgrindWriter *writer, ScopeId scope, uint32_t context);

/* Gives the next context or heap line its place, if that is known. */
void callgrind_write_from(CallgrindWriter *writer, FunctionPlace from);

/* After the part's trees: the sites that are left, of the threads up to this one. */
void callgrind_write_heap(CallgrindWriter *writer, uint32_t last_thread);

void callgrind_write_data(CallgrindWriter *writer);

#endif
