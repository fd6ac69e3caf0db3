/* cgprof-symbolize: reads DWARF with libdw for the tool, which can link no library. The tool starts
 * it, and cgprof_symbolize.h says how they talk. It ends with its input. */
#include "base/interner.h"
#include "base/table.h"
#include "cgprof_symbolize.h"
#include "symbolize/names.h"
#include "symbolize/units.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    uint32_t copy, file, line;
} Position;

static Interner texts, questions_by_file;
static ARRAY(DebugFile *) files; /* by the id in questions_by_file */
static Table known_texts;        /* the address of something in libdw -> the number of its text */
static uint32_t copies_sent;

/* Takes the text, and sends it unless that has been done. */
static uint32_t number_of(char *text)
{
    for (char *end = text; (end = strpbrk(end, "\r\n")) != NULL;)
        *end = ' ';
    const size_t known = texts.strings.count;
    const StringId id = interner_take(&texts, text);
    if (id.index == known)
        printf("t %s\n", interner_text(&texts, id));
    return id.index + 1;
}

static uint32_t number_of_file(Unit *unit, const char *name)
{
    if (name == NULL)
        return 0;
    int64_t *number = table_add_values(&known_texts, &name);
    if (*number == 0)
        *number = number_of(unit_path(unit, name));
    return (uint32_t)*number;
}

static uint32_t number_of_function(Dwarf_Die *call)
{
    Dwarf_Attribute link;
    Dwarf_Die origin = *call;
    dwarf_formref_die(dwarf_attr(call, DW_AT_abstract_origin, &link), &origin);
    int64_t *number = table_add_values(&known_texts, &origin.addr);
    if (*number == 0)
        *number = number_of(qualified_name(call));
    return (uint32_t)*number;
}

static Dwarf_Word number_in(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &value);
    return value;
}

/* Its parent has been sent: that covers the same code, and was painted first. */
static uint32_t number_of_copy(Unit *unit, const Function *function, Copy *copy)
{
    if (copy->number != 0)
        return copy->number;
    Dwarf_Files *names = NULL;
    dwarf_getsrcfiles(&unit->outer, &names, NULL);
    const uint32_t name = number_of_function(&copy->die);
    const uint32_t file = number_of_file(
        unit, dwarf_filesrc(names, number_in(&copy->die, DW_AT_call_file), NULL, NULL));
    printf("c %u %u %u %u\n",
           copy->parent != 0 ? function->copies.items[copy->parent - 1].number : 0, name, file,
           (uint32_t)number_in(&copy->die, DW_AT_call_line));
    return copy->number = ++copies_sent;
}

static void paint_lines(Position *page, Dwarf_Addr page_start, Unit *unit, Span part)
{
    for (Dwarf_Addr address = part.start; address < part.end; address++) {
        Dwarf_Line *row = dwarf_getsrc_die(&unit->outer, address);
        int line = 0;
        dwarf_lineno(row, &line);
        page[address - page_start] =
            (Position){0, number_of_file(unit, dwarf_linesrc(row, NULL, NULL)), (uint32_t)line};
    }
}

static void paint_copies(Position *page, Dwarf_Addr page_start, Unit *unit, Function *function,
                         Span part)
{
    for (size_t i = 0; i < function->spans.count; i++) {
        const Span *span = &function->spans.items[i], shared = span_overlap(*span, part);
        if (shared.start >= shared.end)
            continue;
        const uint32_t number =
            number_of_copy(unit, function, &function->copies.items[span->index]);
        for (Dwarf_Addr address = shared.start; address < shared.end; address++)
            page[address - page_start].copy = number;
    }
}

static void answer(DebugFile *file, Dwarf_Addr address)
{
    if (file->units.count == 0)
        return;
    Position page[CGPROF_SYMBOLIZER_PAGE] = {0};
    const Dwarf_Addr start = address - address % CGPROF_SYMBOLIZER_PAGE;
    Span piece = {start, start + CGPROF_SYMBOLIZER_PAGE, 0};
    Unit *unit = debug_file_unit(file, address, &piece);
    Function *function = unit != NULL ? unit_function(unit, address, &piece) : NULL;
    const size_t first = piece.start - start, end = piece.end - start;
    printf("p %zu %zu\n", first, end);
    if (unit != NULL)
        paint_lines(page, start, unit, piece);
    if (function != NULL)
        paint_copies(page, start, unit, function, piece);
    for (size_t i = first; i < end; i++) {
        if (i == first || memcmp(&page[i], &page[i - 1], sizeof *page) != 0)
            printf("a %zu %u %u %u\n", i, page[i].copy, page[i].file, page[i].line);
    }
}

/* Takes `BUILD_ID PATH`. */
static DebugFile *file_named(const char *words)
{
    const StringId id = interner_add_text(&questions_by_file, words);
    if (id.index == files.count) {
        char *build_id = memory_printf("%.*s", (int)strcspn(words, " "), words);
        const char *path = words + strlen(build_id);
        ARRAY_PUSH(files, debug_file_open(path + (*path != '\0'), build_id));
        free(build_id);
    }
    return files.items[id.index];
}

int main(void)
{
    /* Whoever reads the program's output waits for every copy of its descriptors, and its
     * terminal's signals are not meant for this process. */
    closefrom(STDERR_FILENO);
    setsid();

    known_texts = table_make(sizeof(void *), 1);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
        char *rest = NULL;
        const Dwarf_Addr address = strtoull(line, &rest, 10);
        rest[strcspn(rest, "\n")] = '\0';
        answer(file_named(rest + (*rest != '\0')), address);
        if (putchar('\n') == EOF || fflush(stdout) != 0)
            break;
    }
    _exit(0); /* what was read is needed to the end */
}
