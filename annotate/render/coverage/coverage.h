/* The forms of a coverage report. docs/coverage.md describes them. */
#ifndef ANNOTATE_RENDER_COVERAGE_COVERAGE_H
#define ANNOTATE_RENDER_COVERAGE_COVERAGE_H

#include "analysis/binary/coverage.h"

#include <stdio.h>

/* Tables of the files and functions. */
void render_coverage_tables(FILE *out, const Coverage *coverage);

/* A function's call sites, the lines that it did not reach, and its branches. */
void render_coverage_details(FILE *out, const CoveredFunction *function);

void render_coverage_json(FILE *out, const Coverage *coverage);
void render_coverage_lcov(FILE *out, const Coverage *coverage);

#endif
