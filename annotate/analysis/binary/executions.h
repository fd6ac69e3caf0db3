/* How often each instruction of one binary was reached, and where control went from it. */
#ifndef ANNOTATE_ANALYSIS_BINARY_EXECUTIONS_H
#define ANNOTATE_ANALYSIS_BINARY_EXECUTIONS_H

#include "analysis/summary/selection.h"
#include "read/binary/binary.h"

#define EXECUTIONS_DETAIL (DETAIL_ADDRESSES | DETAIL_JUMPS)
#define SKIPPED_STUBS_OPTION "--skip-plt=yes"

typedef struct {
    uint64_t address;
    Cost count; /* above 0; a rep instruction counts once however many elements it handles */
} Execution;

/* Taken jumps or calls within the binary. */
typedef struct {
    uint64_t from, to;
    Cost count;   /* above 0 */
    bool is_call; /* tail calls and other jumps to another function's start too */
    bool is_jump; /* it has a jump row; a conditional tail call is both */
} Transfer;

typedef struct {
    ARRAY(Execution) instructions; /* by address */
    ARRAY(Transfer) transfers;     /* by source, then target; each pair once */
    bool *objects;                 /* what binary_find_objects gave */
} Executions;

/* Fails for a filter that executions_build refuses whatever the binary. */
bool executions_check_filter(const Filter *filter, Error *error);

/* Needs EXECUTIONS_DETAIL, and fails unless the profile has addresses and jumps of this very build.
 * Follows the filter's part, region and thread. Call executions_free even after an error. */
bool executions_build(Executions *executions, const Profile *profile, const Filter *filter,
                      const Binary *binary, Error *error);
void executions_free(Executions *executions);

/* The index of the first instruction at or after an address. */
size_t executions_from(const Executions *executions, uint64_t address);

/* 0 if no instruction that ran starts there. */
Cost executions_at(const Executions *executions, uint64_t address);

/* The highest count of the instructions from `address` up to `end`. */
Cost executions_most(const Executions *executions, uint64_t address, uint64_t end);

#endif
