/* Judges paths by their text alone, so that a profile reads the same on any machine. */
#include "analysis/own/ownership.h"

#include "base/text.h"
#include "cgprof_glob.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    NOT_JUDGED,
    PRESUMED_OWN,
    PRESUMED_LIBRARY,
    NAMED_OWN,
    NAMED_LIBRARY
} Verdict;

static const char *const library_paths[] = {
    /* The system's folders */
    "/usr/include/*", "/usr/lib/*", "/usr/lib64/*", "/usr/libexec/*", "/usr/share/*", "/usr/bin/*",
    "/usr/sbin/*", "/usr/local/include/*", "/usr/local/lib/*", "/usr/local/lib64/*", "/lib/*",
    "/lib64/*", "/bin/*", "/sbin/*", "/nix/store/*",
    /* Those of its cross compilers */
    "/usr/aarch64-linux-gnu/*", "/usr/x86_64-linux-gnu/*",
    /* C and C++ toolchains wherever they are, and their runtimes if linked statically */
    "*/include/c++/*", "*/lib/gcc/*", "*/lib/clang/*", "*/sysroot/*", "*/libstdc++-v3/*",
    "*/libstdc++.so*", "*/libgcc/*", "*/compiler-rt/*", "*/vgpreload_*", "*<*>",
    /* Rust */
    "/rustc/*", "/rust/deps/*", "/usr/src/rustc-*", "*/rustlib/*", "*/library/std/src/*",
    "*/library/core/src/*", "*/library/alloc/src/*", "*cargo/registry/*", "*cargo/git/*",
    /* Go */
    "/usr/local/go/*", "*/pkg/mod/*",
    /* The region markers, of which projects keep a copy */
    "cgprof.h", "*/cgprof.h", "cgprof.rs", "*/cgprof.rs"};

/* Whether the glob matches some run of the path's parts. */
static bool path_matches(const char *glob, const char *path)
{
    if (text_starts_with(glob, "./"))
        glob += strlen("./");
    const size_t length = strlen(glob);
    char *bounded_glob = memory_printf("%s%s%s*", *glob == '/' ? "" : "*/", glob,
                                       length > 0 && glob[length - 1] == '/' ? "" : "/");
    char *bounded_path = memory_printf("/%s/", path + (*path == '/'));
    const bool matches = cgprof_glob_matches(bounded_glob, bounded_path);
    free(bounded_glob);
    free(bounded_path);
    return matches;
}

/* 0 if none matches. */
static size_t longest_match(const Globs *globs, const char *path)
{
    size_t longest = 0;
    for (size_t i = 0; i < globs->count; i++)
        if (strlen(globs->items[i]) > longest && path_matches(globs->items[i], path))
            longest = strlen(globs->items[i]);
    return longest;
}

static Verdict judge(const Filter *filter, const char *path)
{
    const size_t own = longest_match(&filter->own, path);
    const size_t library = longest_match(&filter->library, path);
    if (own + library > 0)
        return own > library ? NAMED_OWN : NAMED_LIBRARY;
    for (size_t i = 0; i < COUNT_OF(library_paths); i++)
        if (cgprof_glob_matches(library_paths[i], path))
            return PRESUMED_LIBRARY;
    return PRESUMED_OWN;
}

static Verdict verdict_of(Ownership *ownership, StringId path)
{
    assert(path.index < ownership->verdict_count);
    uint8_t *verdict = &ownership->verdicts[path.index];
    if (*verdict == NOT_JUDGED)
        *verdict = (uint8_t)judge(ownership->filter, profile_text(ownership->profile, path));
    return (Verdict)*verdict;
}

bool ownership_owns(Ownership *ownership, StringId object, StringId file)
{
    if (same_string(file, UNKNOWN_NAME))
        return false;
    const Verdict of_file = verdict_of(ownership, file);
    if (of_file != PRESUMED_OWN)
        return of_file == NAMED_OWN;
    const Verdict of_object = verdict_of(ownership, object);
    return of_object == PRESUMED_OWN || of_object == NAMED_OWN;
}

bool ownership_owns_function(Ownership *ownership, FunctionId id)
{
    const Function *function = profile_function(ownership->profile, id);
    return ownership_owns(ownership, function->object, function->file);
}

bool ownership_owns_place(Ownership *ownership, FunctionId function, Place *place)
{
    const Function *outermost = profile_function(ownership->profile, function);
    if (ownership_owns(ownership, outermost->object, place->file))
        return true;
    if (place->inlined != 0 || !ownership_owns_function(ownership, function) ||
        profile_is_inlined(ownership->profile, function))
        return false;
    *place = (Place){.file = outermost->file};
    return true;
}

bool ownership_find_frame(Ownership *ownership, FunctionId function, Place place, OwnFrame *frame)
{
    const Profile *profile = ownership->profile;
    for (StringId inlined = UNKNOWN_NAME;;) {
        const InlinedCopy *copy =
            place.inlined != 0 ? table_key(&profile->copies, place.inlined - 1) : NULL;
        if (ownership_owns_place(ownership, function, &place)) {
            const StringId name =
                copy != NULL ? copy->name : profile_function(profile, function)->name;
            *frame = (OwnFrame){place.file, place.line, name, inlined};
            return true;
        }
        if (copy == NULL)
            return false;
        inlined = copy->name;
        place = (Place){copy->call_file, copy->call_line, copy->parent};
    }
}

static void check_globs(Profile *profile, const char *option, const Globs *globs,
                        const Table *paths)
{
    for (size_t i = 0; i < globs->count; i++) {
        bool found = false;
        for (uint32_t row = 0; row < paths->count && !found; row++)
            found = path_matches(globs->items[i],
                                 profile_text(profile, *(const StringId *)table_key(paths, row)));
        if (found)
            continue;
        char *text =
            memory_printf("--%s: no source file or object matches '%s'.", option, globs->items[i]);
        profile_add_note(profile, NOTE_DOUBT, text);
        free(text);
    }
}

void ownership_check_globs(Profile *profile, const Filter *filter)
{
    if (filter->own.count + filter->library.count == 0)
        return;
    Table paths = table_make(sizeof(StringId), 0);
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        table_add(&paths, &profile_function(profile, (FunctionId){i})->object);
        table_add(&paths, &profile_function(profile, (FunctionId){i})->file);
    }
    for (uint32_t row = 0; row < profile->costs.count; row++)
        table_add(&paths, &((const Site *)table_key(&profile->costs, row))->file);
    for (uint32_t row = 0; row < profile->copies.count; row++)
        table_add(&paths, &((const InlinedCopy *)table_key(&profile->copies, row))->call_file);
    check_globs(profile, "own", &filter->own, &paths);
    check_globs(profile, "library", &filter->library, &paths);
    table_free(&paths);
}

Ownership ownership_make(const Profile *profile, const Filter *filter)
{
    const size_t count = profile->strings.strings.count;
    return (Ownership){profile, filter, memory_zeroed(count, sizeof(uint8_t)), count};
}

void ownership_free(Ownership *ownership)
{
    free(ownership->verdicts);
}
