#include "output/labels.h"

#include "base/memory.h"
#include "options/options.h"
#include "output/file.h"

static const Function **sorted;
static const Name **unique_names; /* by function id */
static UInt function_count;
static UChar *defined;            /* by name id: LabelKind bits */
static Bool *function_is_defined; /* by function id */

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
    function_is_defined = memory_new(functions_end());
}

void labels_end(void)
{
    VG_(free)(defined);
    VG_(free)(function_is_defined);
}

const Function *labels_function_at(UInt index)
{
    return index < function_count ? sorted[index] : NULL;
}

static void write_label(const HChar *key, UInt id, Bool is_defined, const Name *name)
{
    file_text(key);
    if (options.compress_strings) {
        file_character('(');
        file_number(id);
        file_text(is_defined ? ")" : ") ");
    }
    if (!is_defined || !options.compress_strings)
        file_name(name->text);
    file_character('\n');
}

void labels_write(const HChar *key, LabelKind kind, const Name *name)
{
    write_label(key, name->id, (defined[name->id] & kind) != 0, name);
    defined[name->id] |= kind;
}

/* To KCachegrind a number stands for a function, so namesakes in other files need their own. */
void labels_write_function(const HChar *key, const Function *function)
{
    write_label(key, function->id, function_is_defined[function->id], unique_names[function->id]);
    function_is_defined[function->id] = True;
}
