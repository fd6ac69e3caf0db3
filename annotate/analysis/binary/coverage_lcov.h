/* Fits coverage to what genhtml accepts.
 *
 * From lcov 2.0 on, a function must start on a line that has a count. From 2.2 on, genhtml also
 * stops if a function and its lines disagree on whether it ran, or if a line ran and none of its
 * branches did. It takes a function to last until the next one starts. End lines would set that
 * right, but lcov 1.16 reads an end line as the function's name. */
#ifndef ANNOTATE_ANALYSIS_BINARY_COVERAGE_LCOV_H
#define ANNOTATE_ANALYSIS_BINARY_COVERAGE_LCOV_H

#include "analysis/binary/coverage.h"

typedef struct {
    const CoveredFunction *function;
    uint32_t line;
    Cost calls;       /* at least 1 if it ran */
    bool is_namesake; /* an earlier function of the file has its symbol */
} LcovFunction;

/* The functions and branches of one file that genhtml can take. */
typedef struct {
    ARRAY(LcovFunction) functions;
    CoveredBranches branches;
} LcovFile;

LcovFile lcov_file_make(const CoveredFile *file);
void lcov_file_free(LcovFile *lcov);

/* A warning of what the tracefile lacks, which the caller frees, or NULL. */
char *lcov_describe_omissions(const Coverage *coverage);

#endif
