/* Writes the lines of a part that depend on the reader's current function, file and position. */
#ifndef CGPROF_OUTPUT_LINES_H
#define CGPROF_OUTPUT_LINES_H

#include "output/rows.h"

void lines_begin(void);
void lines_end(void);

void lines_begin_function(const Function *function);
void lines_write_row(const Row *row);

/* These give an id to a function or to one of its lines, unless it has one. */
void lines_define_function(const Function *function);
void lines_define(const Function *function, SourceId source);
/* 0 for source 0. */
UWord lines_id(const Function *function, SourceId source);
/* Says that the next record is of a call from this line. Nothing is written for source 0. */
void lines_write_from(const Function *function, SourceId source);

#endif
