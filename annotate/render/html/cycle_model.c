/* The tables and thresholds of analysis/summary/bottleneck.h, for the page to judge by. */
#include "analysis/summary/bottleneck.h"
#include "render/html/data.h"

/* The members of a CycleShare in page/query/types.js. */
static void write_share(Json *json, const CycleColumns *columns, CycleEvent whole, bool less_parts)
{
    json_integer(json, "event", (int64_t)columns->events[whole]);
    json_array(json, "less");
    for (CycleEvent part = whole + 1; less_parts && part < CYCLE_EVENT_COUNT; part++)
        if (cycle_event_whole(part) == whole)
            json_integer(json, NULL, (int64_t)columns->events[part]);
    json_end(json);
}

static void write_category(Json *json, const CycleColumns *columns, const Category *category)
{
    json_object(json, NULL);
    json_string(json, "name", category->name);
    write_share(json, columns, category->event, category->event == CYCLE_CYCLES);
    json_array(json, "causes");
    for (const Cause *at = cycle_causes; at < cycle_causes + CAUSE_COUNT; at++) {
        if (!columns->has_details || cause_category(at) != category->event)
            continue;
        json_object(json, NULL);
        write_share(json, columns, at->event, true);
        json_string(json, "noun", at->noun);
        json_string(json, "text", at->text);
        json_string(json, "afterRate", at->after_rate != NULL ? at->after_rate : "");
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

void html_write_cycle_model(const HtmlData *data, const Profile *profile)
{
    const CycleColumns columns = cycle_columns_find(data->names);
    if (!columns.has_stalls)
        return;
    Json *json = data->json;
    json_object(json, "cycleModel");
    json_string(json, "core", cycle_model_name(profile) != NULL ? cycle_model_name(profile) : "");
    json_integer(json, "dominantPercent", DOMINANT_PERCENT);
    json_integer(json, "dominantFactor", DOMINANT_FACTOR);
    json_integer(json, "workFactor", WORK_FACTOR);
    json_integer(json, "notablePercent", NOTABLE_PERCENT);
    json_array(json, "details");
    for (CycleEvent event = 0; columns.has_details && event < CYCLE_EVENT_COUNT; event++)
        if (cycle_is_detail(cycle_event_name(event)))
            json_string(json, NULL, cycle_event_name(event));
    json_end(json);
    json_array(json, "categories");
    for (size_t i = 0; i < CATEGORY_COUNT; i++)
        write_category(json, &columns, &cycle_categories[i]);
    json_end(json);
    json_end(json);
}
