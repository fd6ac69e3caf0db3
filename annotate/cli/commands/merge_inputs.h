/* The files that cgprof merge reads, from arguments that are files, folders or @LISTs. */
#ifndef ANNOTATE_CLI_COMMANDS_MERGE_INPUTS_H
#define ANNOTATE_CLI_COMMANDS_MERGE_INPUTS_H

#include "analysis/merge/weight.h"
#include "base/memory.h"

typedef struct {
    char *path;
    Exact weight;
    Cost total; /* of the first event; only --normalize sets it */
} MergeInput;

typedef struct {
    ARRAY(MergeInput) files;
    const char *output;
} MergeInputs;

/* Adds every file that the argument stands for. */
bool merge_inputs_add(MergeInputs *inputs, const char *argument, Exact weight, Error *error);

/* Adds a file that was found in a folder, and so must not be the output. */
bool merge_inputs_add_found(MergeInputs *inputs, const char *path, Exact weight, Error *error);

/* By name, so that the order of the arguments cannot show in the result. */
void merge_inputs_sort(MergeInputs *inputs);
void merge_inputs_free(MergeInputs *inputs);

#endif
