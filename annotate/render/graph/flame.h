/* A flame graph as one SVG file. It is a whole picture even where its script does not run. */
#ifndef ANNOTATE_RENDER_GRAPH_FLAME_H
#define ANNOTATE_RENDER_GRAPH_FLAME_H

#include "analysis/compare/flame.h"

#include <stdio.h>

/* Leaves out the frames below `threshold` percent. `title` can be NULL. */
void render_flame(FILE *out, const Flame *flame, const char *title, double threshold);

#endif
