/* The table of --time. */
#ifndef ANNOTATE_RENDER_TEXT_TIME_H
#define ANNOTATE_RENDER_TEXT_TIME_H

#include "analysis/summary/summary.h"

#include <stdio.h>

/* Lists functions until they hold `threshold` percent of both profiles. */
void render_time(FILE *out, const Summary *counted, const Summary *sampled, double threshold);

#endif
