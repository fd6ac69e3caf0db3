/* Folded stacks: a line for each path with self cost, as "outer;inner COST". */
#include "base/text.h"
#include "render/export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The format has no escape for its separator, which Rust's array types contain. */
static char *frame_name(const Profile *profile, FunctionId id)
{
    char *name = text_inert(profile_function_name(profile, id));
    for (char *at = name; (at = strchr(at, ';')) != NULL;)
        *at = ':';
    return name;
}

bool export_folded(FILE *out, const Export *export, Error *error)
{
    (void)error;
    const ContextTree *tree = export->paths;
    const char **path = memory_zeroed(tree->count, sizeof *path);
    char **names = memory_zeroed(export->summary->function_count, sizeof *names);
    for (uint32_t at = CONTEXT_ROOT; (at = context_tree_next(tree, at, true)) != CONTEXT_ROOT;) {
        const ContextNode *node = &tree->nodes[at];
        char **name = &names[node->function.index];
        if (*name == NULL)
            *name = frame_name(export->summary->profile, node->function);
        path[node->depth - 1] = *name;
        const Cost cost = metric_value(&export->metric, node->self);
        if (cost == 0)
            continue;
        for (uint32_t i = 0; i < node->depth; i++) {
            fputs(path[i], out);
            fputc(i + 1 < node->depth ? ';' : ' ', out);
        }
        fprintf(out, "%" PRId64 "\n", cost);
    }
    for (uint32_t i = 0; i < export->summary->function_count; i++)
        free(names[i]);
    free((void *)names);
    free((void *)path);
    return true;
}
