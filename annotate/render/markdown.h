/* Names in GitHub's Markdown. */
#ifndef ANNOTATE_RENDER_MARKDOWN_H
#define ANNOTATE_RENDER_MARKDOWN_H

#include <stdio.h>

/* Writes any bytes as a code span that fits in a table's cell. Empty text writes nothing. */
void markdown_write_code(FILE *out, const char *text);

#endif
