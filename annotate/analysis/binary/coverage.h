/* What ran of all the code in some binaries, by source file, function, line and branch. */
#ifndef ANNOTATE_ANALYSIS_BINARY_COVERAGE_H
#define ANNOTATE_ANALYSIS_BINARY_COVERAGE_H

#include "analysis/summary/selection.h"
#include "base/table.h"
#include "read/binary/outline.h"

#define COVERAGE_DETAIL (DETAIL_LINES | DETAIL_ADDRESSES | DETAIL_JUMPS)

typedef struct {
    int64_t reached, all;
} Tally;

/* A branch has two outcomes: taken, and not. */
typedef struct {
    Tally functions, lines, outcomes;
} Tallies;

/* Each name is stored once, so equal names have equal addresses. */
typedef struct {
    const char *file;
    uint32_t line;
} SourceLine;

typedef struct {
    SourceLine place;
    Cost count;
} CoveredLine;

typedef struct {
    SourceLine place;
    uint64_t address;
    uint32_t binary; /* in the order added */
    Cost taken, executed;
} CoveredBranch;

typedef struct {
    SourceLine place;
    const char *caller;
    Cost count;
} CallSite;

typedef ARRAY(CoveredLine) CoveredLines;
typedef ARRAY(CoveredBranch) CoveredBranches;

typedef struct {
    SourceLine place; /* of its definition */
    const char *name, *symbol, *object;
    uint64_t address;
    Cost calls;
    bool ran_inlined; /* a copy of it ran inside another function */
    Tallies tallies;
    CoveredLines lines; /* with those of the code inlined into it */
    CoveredBranches branches;
    ARRAY(CallSite) call_sites; /* the most frequent first */
} CoveredFunction;

typedef struct {
    const char *name;
    Tallies tallies;
    ARRAY(const CoveredFunction *) functions; /* those that start in it */
    CoveredLines lines;                       /* summed over all functions */
    CoveredBranches branches;
} CoveredFile;

/* A zeroed one is empty. Once it is finished, every list is in the order of the source. */
typedef struct {
    Interner names;
    uint32_t binary_count;
    ARRAY(CoveredFunction) functions;
    ARRAY(CoveredFile) files;
    Tallies tallies;
} Coverage;

/* Adds the functions of a binary whose DWARF was read. The profile needs COVERAGE_DETAIL. */
bool coverage_add(Coverage *coverage, const Profile *profile, const Filter *filter,
                  const Binary *binary, const BinaryOutline *outline, Error *error);

/* Joins the copies of a function, sorts every list, and makes the files and tallies.
 * False if a sum overflows. */
bool coverage_finish(Coverage *coverage);
void coverage_free(Coverage *coverage);

#endif
