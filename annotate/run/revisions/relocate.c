#include "run/revisions/relocate.h"

#include "base/files.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || (letter != '\0' && strchr("._-+", letter) != NULL);
}

static const char *move_paths(const Relocation *relocation, const char *root, const char *text)
{
    MemoryStream moved;
    FILE *out = memory_stream_open(&moved);
    const size_t length = strlen(root);
    for (const char *next = text; *next != '\0';) {
        const bool follows_flag = next - text >= 2 && next[-2] == '-'; /* as in -I/path */
        if (strncmp(next, root, length) == 0 && !is_in_name(next[length]) &&
            (next == text || !is_in_name(next[-1]) || follows_flag)) {
            fputs(relocation->tree, out);
            next += length;
        } else {
            fputc(*next++, out);
        }
    }
    return suite_keep(relocation->suite, memory_stream_close(&moved));
}

const char *relocate_text(const Relocation *relocation, const char *text)
{
    return move_paths(relocation, relocation->root, text);
}

static const char *real_path(Suite *suite, const char *path)
{
    char *real = realpath(path, NULL);
    return real != NULL ? suite_keep(suite, real) : path;
}

/* The root as the user's shell spells it, which differs if $PWD goes through a link. */
static const char *logical_root(Suite *suite, const char *root)
{
    for (const char *path = getenv("PWD"); path != NULL && strchr(path, '/') != NULL;
         path = suite_keep(suite, memory_printf("%.*s", (int)(strrchr(path, '/') - path), path)))
        if (strcmp(real_path(suite, path), root) == 0)
            return path;
    return root;
}

static void move_commands(const Relocation *relocation, const char *root)
{
    Suite *suite = relocation->suite;
    if (suite->build != NULL)
        suite->build = move_paths(relocation, root, suite->build);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const TextList lists[] = {suite->benchmarks.items[i].command,
                                  suite->benchmarks.items[i].env};
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (size_t word = 0; word < lists[list].count; word++)
                lists[list].items[word] = move_paths(relocation, root, lists[list].items[word]);
    }
}

Relocation relocate_suite(Suite *suite, const char *root, const char *tree)
{
    Relocation relocation = {suite, root, .tree = tree};
    suite->folder = relocate_text(&relocation, real_path(suite, suite->folder));
    move_commands(&relocation, root);
    const char *logical = logical_root(suite, root);
    if (strcmp(logical, root) != 0 && !files_is_within(tree, logical)) /* or it would move twice */
        move_commands(&relocation, logical);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const char *input = suite->benchmarks.items[i].input;
        if (input != NULL && *input != '/' && access(input, F_OK) != 0) /* the build makes it */
            input = suite_keep(suite, memory_printf("%s/%s", real_path(suite, "."), input));
        ARRAY_PUSH(relocation.inputs, input != NULL ? real_path(suite, input) : NULL);
    }
    return relocation;
}

void relocate_inputs(const Relocation *relocation)
{
    for (size_t i = 0; i < relocation->inputs.count; i++) {
        const char *input = relocation->inputs.items[i];
        if (input == NULL)
            continue;
        const char *own = relocate_text(relocation, input);
        relocation->suite->benchmarks.items[i].input = access(own, F_OK) == 0 ? own : input;
    }
}
