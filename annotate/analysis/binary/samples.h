/* A binary's counts by inline stack and line, as compilers' sample profiles hold them. */
#ifndef ANNOTATE_ANALYSIS_BINARY_SAMPLES_H
#define ANNOTATE_ANALYSIS_BINARY_SAMPLES_H

#include "analysis/binary/executions.h"

/* Where something is in its owner. It is the key of all three tables. */
typedef struct {
    uint32_t owner;  /* a row plus one: of a location for a target, and otherwise of an instance */
    uint32_t offset; /* in lines from the start of the function, in 16 bits */
    uint32_t discriminator;
    StringId name; /* of an instance or a target */
} SampleKey;

/* The values of an instance. */
enum {
    SAMPLE_TOTAL, /* instructions, with those of what is inlined into it */
    SAMPLE_ENTRIES,
    SAMPLE_DEPTH,
    SAMPLE_VALUES
};

typedef struct {
    Table rows;
    uint32_t *order;  /* by owner, offset, discriminator and name */
    uint32_t *starts; /* by owner: where its rows begin in `order` */
} SampleTable;

typedef struct {
    Interner names;        /* linkage names; id 0 is empty */
    SampleTable instances; /* functions that ran, with owner 0, and their inlined copies */
    SampleTable locations; /* -> count, which is 0 for a line that did not run */
    SampleTable targets;   /* -> calls */
    uint32_t *preorder;    /* the rows of the instances */
    uint32_t gcc_version;  /* the newest that compiled one of them, or 0 */
} Samples;

/* Needs the binary's DWARF, and fails if it describes nothing that ran. The discriminators are
 * those that clang looks up, or else gcc. Call samples_free even after an error. */
bool samples_build(Samples *samples, const Binary *binary, const Executions *executions,
                   bool for_llvm, Error *error);
void samples_free(Samples *samples);

typedef struct {
    const uint32_t *rows;
    uint32_t count;
} SampleRows;

static inline SampleRows samples_owned(const SampleTable *table, uint32_t owner)
{
    return (SampleRows){table->order + table->starts[owner],
                        table->starts[owner + 1] - table->starts[owner]};
}

#endif
