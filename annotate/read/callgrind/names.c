/* Lines that name an object, a file or a function, in full or by an id. */
#include "read/callgrind/state.h"
#include "read/input/scan.h"

static uint32_t *map_entry(NumberMap *map, size_t key)
{
    if (key >= map->capacity)
        map->values =
            memory_reserve_zeroed(map->values, &map->capacity, key + 1, sizeof *map->values);
    return &map->values[key];
}

FunctionId callgrind_function(CallgrindReader *reader, Function function)
{
    uint32_t *latest = map_entry(&reader->latest_functions, function.name.index);
    if (*latest == 0 || memcmp(profile_function(reader->profile, (FunctionId){*latest - 1}),
                               &function, sizeof function) != 0)
        *latest = profile_add_function(reader->profile, function).index + 1;
    return (FunctionId){*latest - 1};
}

/* The StringId plus one, or 0 if the id was never defined. */
static uint32_t find_id(const CallgrindReader *reader, NameKind kind, uint64_t id)
{
    const NumberMap *small = &reader->small_ids[kind];
    if (id < SMALL_ID_LIMIT)
        return id < small->capacity ? small->values[id] : 0;
    const uint32_t row = table_find(&reader->names[kind], &id);
    return row == TABLE_NO_ROW ? 0 : (uint32_t)*table_values(&reader->names[kind], row) + 1;
}

/* Reads "NAME", "(ID) NAME" or "(ID)". An id that was never defined stands for itself. */
static StringId read_name(CallgrindReader *reader, NameKind kind, const char *text)
{
    text = skip_blanks(text);
    const char *rest = text + 1;
    uint64_t id = 0;
    if (reader->naming == NAMING_LITERAL || *text != '(' || !scan_number(&rest, &id) ||
        *rest != ')')
        return profile_add_text(reader->profile, text);

    reader->naming = NAMING_BY_ID;
    const char *definition = skip_blanks(rest + 1);
    if (*definition == '\0') {
        const uint32_t known = find_id(reader, kind, id);
        if (known != 0)
            return (StringId){known - 1};
        return kind == NAMES_FUNCTION ? profile_add_text(reader->profile, text) : UNKNOWN_NAME;
    }
    const StringId name = profile_add_text(reader->profile, definition);
    if (id < SMALL_ID_LIMIT)
        *map_entry(&reader->small_ids[kind], id) = name.index + 1;
    else
        *table_add_values(&reader->names[kind], &id) = name.index;
    return name;
}

static void set_object(CallgrindReader *reader, StringId name)
{
    reader->function.object = name;
}

/* Without an fn= after it, this moves only the lines: the function stays the one that is bound. */
static void set_function_file(CallgrindReader *reader, StringId name)
{
    reader->function.file = reader->line_file = name;
    reader->has_function_file = true;
}

static void set_line_file(CallgrindReader *reader, StringId name)
{
    reader->line_file = name;
    if (!reader->has_function_file)
        reader->function.file = name;
}

static void set_function(CallgrindReader *reader, StringId name)
{
    reader->function.name = name;
    reader->line_file = reader->function.file;
    reader->function_bound = false;
    if (reader->part.scope.inlined != 0) {
        reader->part.scope.inlined = 0;
        callgrind_enter_scope(reader);
    }
}

static void set_callee_object(CallgrindReader *reader, StringId name)
{
    reader->call.callee.object = name;
    reader->call.has_object = true;
}

static void set_callee_file(CallgrindReader *reader, StringId name)
{
    reader->call.callee.file = name;
    reader->call.has_file = true;
}

static void set_callee(CallgrindReader *reader, StringId name)
{
    reader->call.callee.name = name;
    reader->call.has_name = true;
}

static void set_jump_file(CallgrindReader *reader, StringId name)
{
    reader->jump.file = name;
    reader->jump.has_file = true;
}

static void set_jump_function(CallgrindReader *reader, StringId name)
{
    reader->jump.name = name;
    reader->jump.has_name = true;
}

/* The most frequent first. */
static const struct {
    char key[4]; /* padded with NUL */
    NameKind kind;
    void (*set)(CallgrindReader *reader, StringId name);
} keys[] = {
    {"cfn", NAMES_FUNCTION, set_callee},        {"cfi", NAMES_FILE, set_callee_file},
    {"fn", NAMES_FUNCTION, set_function},       {"cob", NAMES_OBJECT, set_callee_object},
    {"fi", NAMES_FILE, set_line_file},          {"fe", NAMES_FILE, set_line_file},
    {"fl", NAMES_FILE, set_function_file},      {"ob", NAMES_OBJECT, set_object},
    {"cfl", NAMES_FILE, set_callee_file},       {"jfi", NAMES_FILE, set_jump_file},
    {"jfn", NAMES_FUNCTION, set_jump_function},
};

/* Cachegrind has no ids, so there "(12) name" is all name. A callgrind file can have as bare a
 * header, but one that uses ids has defined one by the end of its first fn= or fl=??? line. */
static bool has_cachegrind_header(const CallgrindReader *reader)
{
    return reader->has_command && !reader->has_callgrind_header && !reader->part.own;
}

bool callgrind_name_line(CallgrindReader *reader, const char *line)
{
    char key[sizeof keys[0].key] = {0};
    size_t length = 0;
    for (; length < sizeof key && line[length] != '='; length++)
        key[length] = line[length];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (memcmp(key, keys[i].key, sizeof key) != 0)
            continue;
        if (key[0] != 'f') /* not cachegrind's after all, so this very name can have an id */
            reader->naming = NAMING_BY_ID;
        const StringId name = read_name(reader, keys[i].kind, line + length + 1);
        keys[i].set(reader, name);
        if (reader->naming == NAMING_UNKNOWN &&
            (keys[i].kind == NAMES_FUNCTION || same_string(name, UNKNOWN_NAME)))
            reader->naming = has_cachegrind_header(reader) ? NAMING_LITERAL : NAMING_BY_ID;
        return true;
    }
    return scan_failed(line, "a key such as fl=, fn= or calls=", reader->error);
}
