/* Pairs paths, then functions, in rounds of ever looser keys. A round pairs two items only if no
 * other that is left has their key, so an ambiguous name stays apart rather than being guessed. */
#include "analysis/compare/pairing.h"

#include "analysis/names/comparable.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PATH_TAIL = 16 /* in components */
};

/* Items are Functions in the names of the paired rows. A path is one with only a file. */
typedef struct {
    Table items[SIDES]; /* Function -> its partner's row plus one, or 0 */
} Candidates;

/* False to leave the item out of this round. */
typedef bool KeyMaker(Function *item, Side side, void *context);

static Candidates candidates_make(void)
{
    return (Candidates){{table_make(sizeof(Function), 1), table_make(sizeof(Function), 1)}};
}

static void candidates_free(Candidates *candidates)
{
    table_free(&candidates->items[SIDE_OLD]);
    table_free(&candidates->items[SIDE_NEW]);
}

static void pair_unique(Candidates *candidates, KeyMaker *make_key, void *context)
{
    Table keys = table_make(sizeof(Function), SIDES); /* -> a row plus one, or -1 for several */
    for (Side side = 0; side < SIDES; side++) {
        const Table *items = &candidates->items[side];
        for (uint32_t row = 0; row < items->count; row++) {
            Function key = *(const Function *)table_key(items, row);
            if (*table_values(items, row) != 0 || (make_key && !make_key(&key, side, context)))
                continue;
            int64_t *holder = table_add_values(&keys, &key) + side;
            *holder = *holder == 0 ? (int64_t)row + 1 : -1;
        }
    }
    for (uint32_t row = 0; row < keys.count; row++) {
        const int64_t *holders = table_values(&keys, row);
        if (holders[SIDE_OLD] > 0 && holders[SIDE_NEW] > 0)
            for (Side side = 0; side < SIDES; side++)
                *table_values(&candidates->items[side], (uint32_t)holders[side] - 1) =
                    holders[!side];
    }
    table_free(&keys);
}

/* The new side's form of an item, or NULL if it has no partner. */
static const Function *paired_form(const Candidates *candidates, Side side, Function item)
{
    const uint32_t row = table_find(&candidates->items[side], &item);
    const int64_t partner = row != TABLE_NO_ROW ? *table_values(&candidates->items[side], row) : 0;
    if (partner == 0)
        return NULL;
    return table_key(&candidates->items[SIDE_NEW], side == SIDE_NEW ? row : (uint32_t)partner - 1);
}

static StringId paired_path(const Candidates *paths, Side side, StringId path, StringId otherwise)
{
    const Function *form = paired_form(paths, side, (Function){.file = path});
    return form != NULL ? form->file : otherwise;
}

typedef struct {
    Profile *rows;
    Candidates files, objects, functions;
    unsigned tail;      /* how many components of a path count in this round */
    bool mixes_writers; /* one side is cgprof's, and the other is not */
} Pairer;

static bool key_path_tail(Function *item, Side side, void *context)
{
    (void)side;
    Pairer *pairer = context;
    const char *path = profile_text(pairer->rows, item->file), *start = strchr(path, '\0');
    for (unsigned left = pairer->tail; start > path && (start[-1] != '/' || --left > 0);)
        start--;
    item->file = profile_add_text(pairer->rows, start);
    return true;
}

static void pair_paths(Pairer *pairer, Candidates *paths)
{
    pair_unique(paths, NULL, NULL);
    for (pairer->tail = LONGEST_PATH_TAIL; pairer->tail > 0; pairer->tail--)
        pair_unique(paths, key_path_tail, pairer);
}

uint32_t *pairing_match_paths(const Interner *const paths[SIDES])
{
    Profile names;
    profile_init(&names, 0);
    Candidates files = candidates_make();
    for (Side side = 0; side < SIDES; side++)
        for (size_t i = 0; i < paths[side]->strings.count; i++)
            table_add(&files.items[side],
                      &(Function){.file = profile_add_text(&names, paths[side]->strings.items[i])});
    pair_paths(&(Pairer){.rows = &names}, &files);
    uint32_t *partners = memory_zeroed(paths[SIDE_OLD]->strings.count, sizeof *partners);
    for (uint32_t row = 0; row < files.items[SIDE_OLD].count; row++)
        partners[row] = (uint32_t)*table_values(&files.items[SIDE_OLD], row) - 1;
    candidates_free(&files);
    profile_free(&names);
    return partners;
}

/* Paths without a partner count as one: they may have been renamed. */
static bool key_paired_paths(Function *item, Side side, void *context)
{
    const Pairer *pairer = context;
    item->file = paired_path(&pairer->files, side, item->file, UNKNOWN_NAME);
    item->object = paired_path(&pairer->objects, side, item->object, UNKNOWN_NAME);
    return true;
}

/* The strictest key: the same name in the same file and object. */
static bool key_same_paths(Function *item, Side side, void *context)
{
    const Pairer *pairer = context;
    item->file = paired_path(&pairer->files, side, item->file, item->file);
    item->object = paired_path(&pairer->objects, side, item->object, item->object);
    return true;
}

/* The same source can move to another object. */
static bool key_source(Function *item, Side side, void *context)
{
    key_paired_paths(item, side, context);
    item->object = UNKNOWN_NAME;
    return !same_string(item->file, UNKNOWN_NAME);
}

/* Callgrind gives a function the file of its first line, which can be an inlined one. */
static bool key_object(Function *item, Side side, void *context)
{
    key_paired_paths(item, side, context);
    item->file = UNKNOWN_NAME;
    return true;
}

/* Cachegrind records no objects either. */
static bool key_name(Function *item, Side side, void *context)
{
    (void)side;
    (void)context;
    *item = (Function){.name = item->name};
    return true;
}

static StringId adopt_name(Profile *rows, char *text)
{
    const StringId name = profile_add_text(rows, text);
    free(text);
    return name;
}

/* `renamed` remembers the answers, by the profile's StringId. */
static StringId add_path(Profile *rows, Table *paths, const Profile *profile, StringId path,
                         const Renaming *renaming, StringId *renamed)
{
    StringId *name = &renamed[path.index];
    if (same_string(path, UNKNOWN_NAME) || !same_string(*name, UNKNOWN_NAME))
        return *name;
    *name = adopt_name(rows, substitution_apply(renaming->files, profile_text(profile, path)));
    table_add(paths, &(Function){.file = *name});
    return *name;
}

/* Leaves the rows of the side's items in row_of, and unpaired names in file_of. */
static void add_side(Pairer *pairer, Pairing *pairing, Side side, const Profile *profile,
                     const Renaming *renaming)
{
    Profile *rows = pairer->rows;
    Table *files = &pairer->files.items[side], *objects = &pairer->objects.items[side];
    StringId *object_of = memory_zeroed(profile->strings.strings.count, sizeof *object_of);
    pairing->file_of[side] = memory_zeroed(profile->strings.strings.count, sizeof(StringId));
    pairing->row_of[side] = memory_zeroed(profile->functions.count, sizeof(FunctionId));
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const Function *function = profile_function(profile, (FunctionId){i});
        char *name = substitution_apply(renaming->functions, profile_text(profile, function->name));
        char *comparable = comparable_function_name(name);
        if (pairer->mixes_writers) /* other profilers join f and f~2 */
            name_drop_ordinal(comparable);
        const Function item = {
            add_path(rows, objects, profile, function->object, renaming, object_of),
            add_path(rows, files, profile, function->file, renaming, pairing->file_of[side]),
            adopt_name(rows, comparable),
        };
        free(name);
        pairing->row_of[side][i].index = table_add(&pairer->functions.items[side], &item);
    }
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        add_path(rows, files, profile, site->file, renaming, pairing->file_of[side]);
    }
    /* A file whose lines only call inlined code has no cost of its own, but has own lines. */
    for (uint32_t row = 0; row < profile->copies.count; row++) {
        const InlinedCopy *copy = table_key(&profile->copies, row);
        add_path(rows, files, profile, copy->call_file, renaming, pairing->file_of[side]);
    }
    free(object_of);
}

static void finish_side(const Pairer *pairer, Pairing *pairing, Side side, const Profile *profile)
{
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        FunctionId *row = &pairing->row_of[side][i];
        const Function *item = table_key(&pairer->functions.items[side], row->index);
        const Function *form = paired_form(&pairer->functions, side, *item);
        *row = profile_add_function(pairer->rows, form != NULL ? *form : *item);
    }
    for (size_t i = 0; i < profile->strings.strings.count; i++) {
        StringId *file = &pairing->file_of[side][i];
        *file = paired_path(&pairer->files, side, *file, *file);
    }
}

Pairing pairing_make(const Profile *const profiles[SIDES], const Renaming *renaming)
{
    Pairing pairing = {0};
    profile_init(&pairing.rows, 0);
    Pairer pairer = {&pairing.rows,
                     candidates_make(),
                     candidates_make(),
                     candidates_make(),
                     0,
                     profiles[SIDE_OLD]->foreign != profiles[SIDE_NEW]->foreign};
    for (Side side = 0; side < SIDES; side++)
        add_side(&pairer, &pairing, side, profiles[side], renaming);
    pair_paths(&pairer, &pairer.files);
    pair_paths(&pairer, &pairer.objects);
    pair_unique(&pairer.functions, key_same_paths, &pairer);
    pair_unique(&pairer.functions, key_paired_paths, &pairer);
    pair_unique(&pairer.functions, key_source, &pairer);
    if (pairer.mixes_writers) {
        pair_unique(&pairer.functions, key_object, &pairer);
        pair_unique(&pairer.functions, key_name, &pairer);
    }
    for (Side side = 0; side < SIDES; side++)
        finish_side(&pairer, &pairing, side, profiles[side]);
    candidates_free(&pairer.files);
    candidates_free(&pairer.objects);
    candidates_free(&pairer.functions);
    return pairing;
}

void pairing_free(Pairing *pairing)
{
    profile_free(&pairing->rows);
    for (Side side = 0; side < SIDES; side++) {
        free(pairing->row_of[side]);
        free(pairing->file_of[side]);
    }
}
