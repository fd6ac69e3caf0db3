/* Sums the profiles of one run into a measurement, and sees whether they are the whole run. */
#ifndef ANNOTATE_ANALYSIS_GATE_MEASURE_H
#define ANNOTATE_ANALYSIS_GATE_MEASURE_H

#include "analysis/summary/summary.h"
#include "model/measurement.h"
#include "model/suite.h"

/* How the facts about the user's own objects start. */
#define COMPILER_KEY "Compiler"
#define FLAGS_KEY COMPILER_KEY " flags"

/* What a library of the user's has in place of a build id, which every edit would change. */
#define OWN_LIBRARY "own"

/* In place of the quantity of an event that is not kept. */
#define NO_QUANTITY (-1)

typedef struct {
    Table processes; /* pid -> its highest part */
    Table shares;    /* a line in a part of a process -> its bytes at that part's peak */
    Interner texts;
} PeakMeasuring;

typedef struct {
    PeakMeasuring peak;
    Measurement *measurement;
    uint32_t endings;    /* profiles written at an exit or an exec */
    Interner patterns;   /* the options that matched nothing in some of those */
    Table misses;        /* their StringId -> in how many */
    uint64_t iterations; /* of a harness, or 0 */
    bool needs_iterations;
    bool died_of_signal; /* some process did */
} Measuring;

Measuring measure_begin(Measurement *measurement, const Benchmark *benchmark);

/* Sets *is_last if the profile holds the end of its process. */
bool measure_add(Measuring *measuring, const Profile *profile, bool *is_last, Error *error);

/* False if the measurement is broken. */
bool measure_validate(const Measuring *measuring, Error *error);

/* Completes the measurement with PEAK_QUANTITY, if the profiles were read with DETAIL_HEAP. */
void measure_end(Measuring *measuring);

/* The text of the fact that records its command. The caller frees it. */
char *measure_command_fact(const Benchmark *benchmark);

/* What a measurement calls the function. The caller frees it. */
char *measure_row_name(const Profile *profile, FunctionId id);

/* measure_lines.c. Needs DETAIL_OWN_LINES. `columns` gives the quantity of each event. */
bool measure_lines_add(Measurement *measurement, const Summary *summary, const int *columns,
                       Error *error);
/* The values of an own line, which is listed under its function's short name. */
Cost *measure_own_line(Measurement *measurement, const char *file, uint32_t line,
                       const char *function);
/* Shortens the files' paths, so that nothing depends on where they were built. */
void measure_lines_end(Measurement *measurement);

/* measure_objects.c. It reads the objects, so they must still be as they ran. */
void measure_objects_add(Measurement *measurement, const Profile *profile);
/* Whether the object is in every run, as a part of the tool. */
bool measure_is_valgrinds(const char *path);

/* measure_iterations.c */
bool measure_iterations_validate(const Measuring *measuring, Error *error);
void measure_iterations_end(const Measuring *measuring);

/* measure_heap.c */
PeakMeasuring measure_peak_begin(void);
void measure_peak_add(PeakMeasuring *peak, const Profile *profile);
void measure_peak_end(PeakMeasuring *peak, Measurement *measurement);

#endif
