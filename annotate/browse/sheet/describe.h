/* Words about a row, for labels and for the lines under a sheet. None ends its line, and each
 * writes nothing where it does not apply. */
#ifndef ANNOTATE_BROWSE_SHEET_DESCRIBE_H
#define ANNOTATE_BROWSE_SHEET_DESCRIBE_H

#include "browse/sheet/sheet.h"

/* The whole name of its function. */
void describe_function(FILE *out, const Sheet *sheet, Subject subject);

/* The path and number of its line; or else its function's file or object. */
void describe_place(FILE *out, const Sheet *sheet, Subject subject);

/* The text of its line, after a gap. */
void describe_source(FILE *out, const Sheet *sheet, Subject subject);

/* IPC, and what holds the code back. */
void describe_verdict(FILE *out, const Sheet *sheet, const Row *row);

/* What the figures are limited to, such as "thread 2, focus parse". */
void describe_filter(FILE *out, const Filter *filter);

#endif
