/* The data profile as JSON, for the export and for the HTML report. docs/data.md has its fields. */
#ifndef ANNOTATE_RENDER_EXPORT_JSON_DATA_H
#define ANNOTATE_RENDER_EXPORT_JSON_DATA_H

#include "analysis/data/data.h"
#include "base/json.h"

/* The member "data", or nothing if the profile has none. Beyond the first `most` objects, only
 * those with findings are written, and an object has at most that many lines. */
void render_json_data(Json *json, const DataSummary *data, size_t most);

#endif
