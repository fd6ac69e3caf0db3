/* The pages that cgprof check --keep writes for a benchmark that is over a limit. */
#ifndef ANNOTATE_CLI_KEPT_PAGES_H
#define ANNOTATE_CLI_KEPT_PAGES_H

#include "analysis/gate/gate.h"

/* Writes them beside the kept profiles, names them in the outcomes' notes, and removes those of
 * earlier runs. `source_map` is OLD=NEW as for --path-map, or NULL. */
bool kept_pages_write(const char *folder, const Outcomes *outcomes, const char *source_map,
                      Error *error);

#endif
