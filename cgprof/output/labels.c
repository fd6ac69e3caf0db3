#include "output/labels.h"

#include "base/memory.h"
#include "base/options.h"
#include "output/file.h"

static const Function **sorted;
static const Name **unique_names; /* by function id */
static UInt function_count;
static UChar *defined; /* by name id: LabelKind bits */

static Int compare_labels(const Function *a, const Function *b)
{
    Int order = name_compare(a->object->path, b->object->path);
    if (order == 0)
        order = name_compare(a->file, b->file);
    return order != 0 ? order : name_compare(a->name, b->name);
}

static Int compare_functions(const void *first, const void *second)
{
    const Function *a = *(const Function *const *)first, *b = *(const Function *const *)second;
    const Int order = compare_labels(a, b);
    if (order != 0 || a == b)
        return order;
    return (a->offset != b->offset ? a->offset < b->offset : a->id < b->id) ? -1 : 1;
}

/* A function keeps its name in later parts, so those that are new take the next free suffix. */
static void name_twins(const Function *const *twins, UInt count)
{
    UInt named = 0;
    for (UInt i = 0; i < count; i++)
        named += unique_names[twins[i]->id] != NULL;
    for (UInt i = 0; i < count; i++) {
        const Name **name = &unique_names[twins[i]->id];
        if (*name != NULL)
            continue;
        *name = twins[i]->name;
        if (++named > 1) {
            HChar *text = memory_format("%s~%u", twins[i]->name->text, named);
            *name = name_intern(text);
            VG_(free)(text);
        }
    }
}

static void sort_functions(void)
{
    const UInt known = function_count;
    function_count = functions_end() - 1;
    sorted = VG_(realloc)("cgprof.labels", sorted, functions_end() * sizeof(Function *));
    unique_names = VG_(realloc)("cgprof.labels", unique_names, functions_end() * sizeof(Name *));
    for (UInt i = known; i < function_count; i++) {
        sorted[i] = function_get(i + 1);
        unique_names[i + 1] = NULL;
    }
    VG_(ssort)(sorted, function_count, sizeof(Function *), compare_functions);
    for (UInt first = 0, end = 0; first < function_count; first = end) {
        while (end < function_count && compare_labels(sorted[first], sorted[end]) == 0)
            end++;
        name_twins(sorted + first, end - first);
    }
}

void labels_begin(void)
{
    if (function_count + 1 != functions_end())
        sort_functions();
    defined = memory_new(names_end());
}

void labels_end(void)
{
    VG_(free)(defined);
}

const Function *labels_function_at(UInt index)
{
    return index < function_count ? sorted[index] : NULL;
}

const Name *labels_name_of(const Function *function)
{
    return unique_names[function->id];
}

void labels_write(const HChar *key, LabelKind kind, const Name *name)
{
    file_text(key);
    const Bool is_new = !(defined[name->id] & kind);
    if (options.compress_strings) {
        defined[name->id] |= kind;
        file_character('(');
        file_number(name->id);
        file_text(is_new ? ") " : ")");
    }
    if (is_new)
        file_name(name->text);
    file_character('\n');
}
