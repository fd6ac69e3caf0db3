/* What cgprof check is to run: benchmarks, from cgprof.ini or from the command line. */
#ifndef ANNOTATE_MODEL_SUITE_H
#define ANNOTATE_MODEL_SUITE_H

#include "model/limit.h"

/* That of a program which is given on the command line without --name. */
#define DEFAULT_NAME "default"

typedef enum {
    HARNESS_NONE,
    HARNESS_GOOGLE_BENCHMARK,
    HARNESS_REGIONS
} Harness;

typedef struct {
    const char *name;
    const char *origin; /* the name of the suite's benchmark that it is, or is a part of */
    Harness harness;
    TextList command;
    TextList options; /* for the tool, regions among them */
    TextList env;     /* NAME=VALUE */
    ARRAY(Limit) limits;
    const char *input; /* or NULL */
    uint32_t seconds, exit_status;
} Benchmark;

typedef struct {
    Interner strings;     /* every string of the suite */
    const char *folder;   /* where the benchmarks run */
    const char *baseline; /* or NULL */
    const char *file;     /* the name of its cgprof.ini within the folder, or NULL */
    const char *build;    /* a command for sh, or NULL */
    Benchmark defaults;
    ARRAY(Benchmark) benchmarks;
    ARRAY(Benchmark *) derived;
    TextList only; /* the globs of suite_choose */
} Suite;

void suite_init(Suite *suite);
void suite_free(Suite *suite);

/* Takes over a string from the heap, and gives one that lives as long as the suite. */
const char *suite_keep(Suite *suite, char *text);

/* A path that is relative to the suite's folder, as seen from ours. */
const char *suite_path(Suite *suite, const char *path);

/* This host's file for a baseline that all architectures name alike: perf.baseline on x86-64, and
 * perf.arm64.baseline on arm64. A name that already has the host's architecture in it stays. */
const char *suite_host_baseline(Suite *suite, const char *path);

/* Adds a copy of the defaults. The last benchmark is then the new one. */
bool suite_add(Suite *suite, const char *name, Error *error);

/* A copy to change, which is not among the suite's benchmarks but lives as long. */
Benchmark *suite_derive(Suite *suite, const Benchmark *benchmark, const char *name);

/* The name of a benchmark that a harness has found. The caller frees it. */
char *benchmark_part_name(const Benchmark *origin, const char *part);

/* Whether its harness could find a name that matches, going by the glob's plain start. */
bool benchmark_may_have_part(const Benchmark *origin, const char *glob);

/* Keeps the benchmarks whose names match a glob, and those with a harness whose parts might. Every
 * glob has to find one. The globs must live as long as the suite. */
bool suite_choose(Suite *suite, const char *const *globs, size_t count, Error *error);

/* Whether those globs choose this part. */
bool suite_wants(const Suite *suite, const Benchmark *origin, const char *name);

/* Adds an option for the tool, unless cgprof check would have to override it. The text must live as
 * long as the suite. */
bool benchmark_add_option(Benchmark *benchmark, const char *option, Error *error);

/* Every field that can move its counts, as a key for the cache. The caller frees it. */
char *benchmark_describe(const Benchmark *benchmark);

/* Applies a key of cgprof.ini. */
bool suite_set(Suite *suite, Benchmark *benchmark, const char *key, const char *value,
               Error *error);

#endif
