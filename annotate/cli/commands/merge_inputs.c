/* Expands folders and lists into files with weights. */
#include "cli/commands/merge_inputs.h"

#include "base/output.h"
#include "base/table.h"
#include "cli/command.h"
#include "read/input/input.h"
#include "read/input/scan.h"
#include "read/profile_folder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

static void add_file(MergeInputs *inputs, const char *path, Exact weight)
{
    ARRAY_PUSH(inputs->files, ((MergeInput){.path = memory_printf("%s", path), .weight = weight}));
}

/* An earlier result would count its runs twice if read, and could be lost if not. */
bool merge_inputs_add_found(MergeInputs *inputs, const char *path, Exact weight, Error *error)
{
    if (output_would_replace(inputs->output, path))
        return FAIL(error,
                    "the output %s is among the folder's profiles. Write it elsewhere, or name "
                    "the files to merge.",
                    inputs->output);
    add_file(inputs, path, weight);
    return true;
}

static bool add_path(MergeInputs *inputs, const char *path, Exact weight, Error *error)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISDIR(file.st_mode)) {
        add_file(inputs, path, weight);
        return true;
    }
    FoundProfiles found;
    bool ok = profile_folder_list(path, command_warn, &found, error) &&
              (found.count > 0 || FAIL(error, "the folder %s has no profile of cgprof's", path));
    for (size_t i = 0; ok && i < found.count; i++)
        ok = merge_inputs_add_found(inputs, found.items[i].path, weight, error);
    profile_folder_free(&found);
    return ok;
}

static bool add_listed(MergeInputs *inputs, Input *list, Exact weight, Error *error)
{
    for (char *line = NULL; input_next_line(list, &line, error);) {
        if (line == NULL)
            return true;
        const char *path = skip_blanks(line);
        if (*path != '\0' && !add_path(inputs, path, weight, error))
            break;
    }
    error_prefix(error, "%s:%" PRIu64, list->name, list->line_number);
    return false;
}

bool merge_inputs_add(MergeInputs *inputs, const char *argument, Exact weight, Error *error)
{
    if (*argument != '@')
        return add_path(inputs, argument, weight, error);
    Input list;
    if (!input_open(&list, argument + 1, error))
        return false;
    const size_t before = inputs->files.count;
    const bool ok = add_listed(inputs, &list, weight, error) &&
                    (inputs->files.count > before || FAIL(error, "%s lists no profile", list.name));
    input_close(&list);
    return ok;
}

static int compare_inputs(const void *a, const void *b)
{
    const MergeInput *left = a, *right = b;
    const int order = strcmp(left->path, right->path);
    return order != 0 ? order : COMPARE(left->weight, right->weight);
}

void merge_inputs_sort(MergeInputs *inputs)
{
    if (inputs->files.count > 0)
        qsort(inputs->files.items, inputs->files.count, sizeof(MergeInput), compare_inputs);
}

void merge_inputs_free(MergeInputs *inputs)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        free(inputs->files.items[i].path);
    free(inputs->files.items);
}
