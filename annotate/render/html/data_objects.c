/* The data profile of one summary, in the form of the JSON export. */
#include "render/export/json_data.h"
#include "render/html/data.h"

enum {
    MAX_OBJECTS = 50
};

bool html_write_data_objects(HtmlData *data, const Summary *summary, Error *error)
{
    DataSummary objects;
    const bool ok = data_summary_build(&objects, summary, &data->typing, error);
    if (ok)
        render_json_data(data->json, &objects, MAX_OBJECTS);
    data_summary_free(&objects);
    return ok;
}
