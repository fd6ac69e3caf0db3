/* Plain HTML pages of the gate's tables. They have no script, and load nothing. */
#ifndef ANNOTATE_RENDER_GATE_PAGE_H
#define ANNOTATE_RENDER_GATE_PAGE_H

#include "render/gate/gate.h"

/* Early in every page, that of cgprof html too, so that --keep knows what it may replace. */
#define PAGE_GENERATOR "<meta name=\"generator\" content=\"cgprof\">"

/* `link` is the name of a page with this run's profile, or NULL. */
void render_gate_page(FILE *out, const Outcome *outcome, const char *link);

/* The pieces that the history's page shares. */
void gate_page_begin(FILE *out, const char *title);
void gate_page_end(FILE *out);
void gate_page_element(FILE *out, const char *tag, const char *text);
void gate_page_changes(FILE *out, const Changes *changes, const char *title);

#endif
