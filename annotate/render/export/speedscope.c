/* Speedscope's "evented" profile: a walk of the tree on a clock of costs. Unlike a list of stacks,
 * its size does not grow with their depth. */
#include "base/json.h"
#include "render/export/export.h"

#include <stdlib.h>

typedef struct {
    Json *json;
    const ContextTree *tree;
    Cost clock;
} Walk;

static void write_event(const Walk *walk, const char *type, uint32_t node)
{
    json_break(walk->json);
    json_object(walk->json, NULL);
    json_string(walk->json, "type", type);
    json_integer(walk->json, "frame", walk->tree->nodes[node].function.index);
    json_integer(walk->json, "at", walk->clock);
    json_end(walk->json);
}

static void close_frames(Walk *walk, uint32_t innermost, uint32_t kept)
{
    for (uint32_t at = innermost; at != kept; at = walk->tree->nodes[at].parent)
        write_event(walk, "C", at);
}

static bool write_events(Walk *walk, const Metric *metric, Error *error)
{
    const ContextTree *tree = walk->tree;
    uint32_t open = CONTEXT_ROOT;
    for (uint32_t at = context_tree_next(tree, CONTEXT_ROOT, true); at != CONTEXT_ROOT;
         at = context_tree_next(tree, at, at == open)) {
        const ContextNode *node = &tree->nodes[at];
        const Cost self = metric_value(metric, node->self);
        if (self < 0)
            return FAIL(error, "speedscope cannot show negative %s costs", metric->name);
        if (metric_value(metric, node->inclusive) == 0)
            continue;
        close_frames(walk, open, node->parent);
        write_event(walk, "O", at);
        open = at;
        if (!costs_add(&walk->clock, &self, 1))
            return FAIL(error, COST_OVERFLOW_TEXT);
    }
    close_frames(walk, open, CONTEXT_ROOT);
    return true;
}

static void write_frames(Json *json, const Profile *profile)
{
    json_object(json, "shared");
    json_array(json, "frames");
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const Function *function = profile_function(profile, (FunctionId){i});
        json_break(json);
        json_object(json, NULL);
        json_string(json, "name", profile_text(profile, function->name));
        json_string(json, "file", profile_text(profile, function->file));
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

static bool write_profile(Json *json, const Export *export, Error *error)
{
    json_object(json, NULL);
    json_string(json, "type", "evented");
    json_string(json, "unit", "none");
    char *name =
        memory_printf("%s%s", export->metric.name, export->estimated ? " (estimated paths)" : "");
    json_string(json, "name", name);
    free(name);
    json_array(json, "events");
    Walk walk = {json, export->paths, 0};
    if (!write_events(&walk, &export->metric, error))
        return false;
    json_end(json);
    json_break(json);
    json_integer(json, "startValue", 0);
    json_integer(json, "endValue", walk.clock);
    json_end(json);
    return true;
}

bool export_speedscope(FILE *out, const Export *export, Error *error)
{
    Json json = {.out = out};
    json_object(&json, NULL);
    json_string(&json, "$schema", "https://www.speedscope.app/file-format-schema.json");
    json_break(&json);
    json_string(&json, "exporter", "cgprof");
    json_break(&json);
    write_frames(&json, export->summary->profile);
    json_break(&json);
    json_array(&json, "profiles");
    if (!write_profile(&json, export, error))
        return false;
    json_end(&json);
    json_end(&json);
    json_newline(&json);
    return true;
}
