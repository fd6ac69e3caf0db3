/* Lines that name an object, a file or a function, in full or by an id. */
#include "read/callgrind_state.h"
#include "read/scan.h"

/* Callgrind calls the deeper levels of a recursion NAME'2, or NAME'2'CALLER. */
static void drop_recursion_level(char *name)
{
    char *quote = strchr(name, '\'');
    if (quote == NULL || quote == name || !is_digit(quote[1]))
        return;
    const char *rest = quote + 1 + strspn(quote + 1, "0123456789");
    if (*rest == '\0' || *rest == '\'')
        memmove(quote, rest, strlen(rest) + 1);
}

static StringId add_name(CallgrindReader *reader, NameKind kind, char *name)
{
    if (kind == NAMES_FUNCTION && !reader->part.own)
        drop_recursion_level(name);
    return profile_add_name(reader->profile, name, strlen(name));
}

/* Reads "NAME", "(ID) NAME" or "(ID)". An id that was never defined stands for itself. */
static StringId read_name(CallgrindReader *reader, NameKind kind, char *text)
{
    text += skip_blanks(text) - text;
    const char *rest = text + 1;
    uint64_t id = 0;
    if (*text != '(' || !scan_number(&rest, &id) || *rest != ')')
        return add_name(reader, kind, text);

    Table *names = &reader->names[kind];
    char *definition = text + (skip_blanks(rest + 1) - text);
    if (*definition == '\0') {
        const uint32_t row = table_find(names, &id);
        if (row != TABLE_NO_ROW)
            return (StringId){(uint32_t)*table_values(names, row)};
        return kind == NAMES_FUNCTION ? add_name(reader, kind, text) : UNKNOWN_NAME;
    }
    const StringId name = add_name(reader, kind, definition);
    *table_values(names, table_add(names, &id)) = name.index;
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

/* The most frequent first. */
static const struct {
    char key[4]; /* padded with NUL */
    NameKind kind;
    void (*set)(CallgrindReader *reader, StringId name); /* NULL if the line only defines an id */
} keys[] = {
    {"cfn", NAMES_FUNCTION, set_callee},   {"cfi", NAMES_FILE, set_callee_file},
    {"fn", NAMES_FUNCTION, set_function},  {"cob", NAMES_OBJECT, set_callee_object},
    {"fi", NAMES_FILE, set_line_file},     {"fe", NAMES_FILE, set_line_file},
    {"fl", NAMES_FILE, set_function_file}, {"ob", NAMES_OBJECT, set_object},
    {"cfl", NAMES_FILE, set_callee_file},  {"jfi", NAMES_FILE, NULL},
    {"jfn", NAMES_FUNCTION, NULL},

};

bool callgrind_name_line(CallgrindReader *reader, char *line)
{
    char key[sizeof keys[0].key] = {0};
    size_t length = 0;
    for (; length < sizeof key && line[length] != '='; length++)
        key[length] = line[length];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (memcmp(key, keys[i].key, sizeof key) != 0)
            continue;
        const StringId name = read_name(reader, keys[i].kind, line + length + 1);
        if (keys[i].set != NULL)
            keys[i].set(reader, name);
        return true;
    }
    return scan_failed(line, "a key such as fl=, fn= or calls=", reader->error);
}
