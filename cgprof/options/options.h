/* The tool's command-line options. */
#ifndef CGPROF_OPTIONS_OPTIONS_H
#define CGPROF_OPTIONS_OPTIONS_H

#include "arch/cpu.h"
#include "options/patterns.h"
#include "sim/cycles/cores.h"

typedef enum {
    SYSTIME_NO,
    SYSTIME_MSEC,
    SYSTIME_USEC,
    SYSTIME_NSEC
} SystimeUnit;

/* Whose file name, events and caches a run has unless options say otherwise. */
typedef enum {
    DEFAULTS_CGPROF,
    DEFAULTS_CALLGRIND,
    DEFAULTS_CACHEGRIND /* with its file format and summary too */
} Defaults;

/* That release turned its caches off by default, and respaced its summary. */
#define CACHEGRIND_IS_BEFORE_3_21 (__VALGRIND_MAJOR__ == 3 && __VALGRIND_MINOR__ < 21)

/* Values of --iterations that are not numbers. */
#define ITERATIONS_AUTO 0ULL
#define ITERATIONS_OWN (~0ULL)

/* What a program that exec starts is told by the tool that ran before it. */
typedef struct {
    ULong first_pid;
    ULong execs; /* by this process */
    ULong parts; /* written by this process */
    const HChar *folder;
    const HChar *matches; /* y or n for each pattern */
    ULong is_measured;    /* it was started by code that a harness counts */

    /* Where --deterministic=yes goes on from. */
    ULong date; /* at virtual time 0, in seconds since 1970 */
    ULong time, cpu_time, cpu_time_at_fork, random;
    ULong alarm; /* the virtual time of ITIMER_REAL, or 0 */
    ULong id, parent_id, ids_made;
    const HChar *mailbox; /* the parent's */
} Inherited;

typedef struct {
    const HChar *out_file, *receipt;
    Defaults defaults;
    Bool cache_sim, heap, branch_sim, cycle_sim, data, contexts;
    const Core *core;
    CacheGeometry i1, d1, ll;
    SystimeUnit systime;
    Bool instr_atstart, collect_atstart, collect_jumps, separate_threads, skip_plt;
    Bool combine_dumps, compress_strings, compress_pos, dump_line, dump_instr;
    ULong dump_every_bb;
    Bool deterministic, pin_pid, google_benchmark;
    ULong seed, cores;
    const HChar *date; /* NULL unless it is given */
    Bool date_is_real;
    CpuModel cpu;
    Bool wants_portable_backend;
    XArray *keep_env; /* of globs; can be NULL */
    ULong iterations;
    const HChar *marked_region; /* or NULL */
    ULong clock_probe;          /* or 0 */
    UInt rules_given;
    Inherited inherited;
} Options;

extern Options options;

Bool options_parse(const HChar *argument);
/* Settles what depends on several options. */
void options_finish(void);
/* Whether Valgrind's command line has an argument that starts so. */
Bool options_mention(const HChar *prefix);
/* Makes the next traced exec hand options.inherited to the new program's tool. */
void options_pass_on_inherited(void);
__attribute__((noreturn)) void options_refuse(const HChar *argument, const HChar *reason);

#endif
