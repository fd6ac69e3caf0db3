/* Speedscope's "evented" profile: a walk of the tree on a clock of costs. Unlike a list of stacks,
 * its size does not grow with their depth. */
#include "base/text.h"
#include "render/export/export.h"
#include "render/json_text.h"

#include <inttypes.h>

typedef struct {
    FILE *out;
    const ContextTree *tree;
    Cost clock;
    const char *separator;
} Walk;

static void write_event(Walk *walk, char type, uint32_t node)
{
    fprintf(walk->out, "%s\n{\"type\":\"%c\",\"frame\":%u,\"at\":%" PRId64 "}", walk->separator,
            type, walk->tree->nodes[node].function.index, walk->clock);
    walk->separator = ",";
}

static void close_frames(Walk *walk, uint32_t innermost, uint32_t kept)
{
    for (uint32_t at = innermost; at != kept; at = walk->tree->nodes[at].parent)
        write_event(walk, 'C', at);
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
        write_event(walk, 'O', at);
        open = at;
        if (!costs_add(&walk->clock, &self, 1))
            return FAIL(error, COST_OVERFLOW_TEXT);
    }
    close_frames(walk, open, CONTEXT_ROOT);
    return true;
}

static void write_frames(FILE *out, const Profile *profile)
{
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const Function *function = profile_function(profile, (FunctionId){i});
        json_write_string(
            out, i > 0 ? ",\n{\"name\":" : "\n{\"name\":", profile_text(profile, function->name));
        json_write_string(out, ",\"file\":", profile_text(profile, function->file));
        fputc('}', out);
    }
}

bool export_speedscope(FILE *out, const Export *export, Error *error)
{
    fputs("{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\n"
          "\"exporter\":\"cgprof\",\n\"shared\":{\"frames\":[",
          out);
    write_frames(out, export->summary->profile);
    fputs("]},\n\"profiles\":[{\"type\":\"evented\",\"unit\":\"none\",\"name\":\"", out);
    text_write(out, export->metric.name, SYNTAX_JSON);
    fprintf(out, "%s\",\"events\":[", export->estimated ? " (estimated paths)" : "");
    Walk walk = {out, export->paths, 0, ""};
    if (!write_events(&walk, &export->metric, error))
        return false;
    fprintf(out, "],\n\"startValue\":0,\"endValue\":%" PRId64 "}]}\n", walk.clock);
    return true;
}
