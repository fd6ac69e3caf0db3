/* Folded stacks: a line for each path with self cost, as "outer;inner COST". */
#include "base/text.h"
#include "render/export/export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MEBIBYTES = 1024
};

/* The format has no escape for its separator, which Rust's array types contain. */
static char *frame_name(const Profile *profile, FunctionId id)
{
    char *name = text_inert(profile_function_name(profile, id));
    for (char *at = name; (at = strchr(at, ';')) != NULL;)
        *at = ':';
    return name;
}

/* The bytes of all stacks, without their costs. It stops counting once they pass `most`. */
static uint64_t measure(const Export *export, char *const *names, uint64_t most)
{
    const ContextTree *tree = export->paths;
    uint64_t *lengths = memory_zeroed(tree->count, sizeof *lengths), bytes = 0;
    for (uint32_t at = 1; at < tree->count && bytes <= most; at++) {
        const ContextNode *node = &tree->nodes[at];
        lengths[at] = lengths[node->parent] + strlen(names[node->function.index]) + 1;
        if (metric_value(&export->metric, node->self) != 0)
            bytes += lengths[at];
    }
    free(lengths);
    return bytes;
}

static void write_stacks(FILE *out, const Export *export, char *const *names)
{
    const ContextTree *tree = export->paths;
    const char **path = memory_zeroed(tree->count, sizeof *path);
    for (uint32_t at = CONTEXT_ROOT; (at = context_tree_next(tree, at, true)) != CONTEXT_ROOT;) {
        const ContextNode *node = &tree->nodes[at];
        path[node->depth - 1] = names[node->function.index];
        const Cost cost = metric_value(&export->metric, node->self);
        if (cost == 0)
            continue;
        for (uint32_t i = 0; i < node->depth; i++) {
            fputs(path[i], out);
            fputc(i + 1 < node->depth ? ';' : ' ', out);
        }
        fprintf(out, "%" PRId64 "\n", cost);
    }
    free((void *)path);
}

bool export_folded(FILE *out, const Export *export, Error *error)
{
    const uint32_t count = export->summary->function_count;
    char **names = memory_zeroed(count, sizeof *names);
    for (uint32_t i = 0; i < count; i++)
        names[i] = frame_name(export->summary->profile, (FunctionId){i});
    const uint64_t most = (uint64_t)MAX_MEBIBYTES << 20;
    const bool fits = measure(export, names, most) <= most;
    if (fits)
        write_stacks(out, export, names);
    for (uint32_t i = 0; i < count; i++)
        free(names[i]);
    free((void *)names);
    return fits ||
           FAIL(error, "the folded stacks would pass their limit of %d MiB. " SMALLER_EXPORT_TEXT,
                MAX_MEBIBYTES);
}
