/* Annotated disassembly: each instruction with its self cost, under the source line it came from.
 */
#include "read/binary/disassembly.h"
#include "analysis/filter/query.h"
#include "analysis/tables/addresses.h"
#include "base/text.h"
#include "model/architecture.h"
#include "read/binary/machine.h"
#include "render/text/layout.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    DEFAULT_FUNCTIONS = 5,
    MAX_GAP_BYTES = 256 /* a longer stretch that never ran is skipped */
};

/* The listing of one function. */
typedef struct {
    FILE *out;
    const TextReport *report;
    Addresses addresses;
    uint32_t next, end; /* its positions that are still to write */
    CostColumns columns;
    Line shown; /* the source line written last */
    SourceCache sources;
} Page;

static const AddressKey *key_at(const Page *page, uint32_t position)
{
    return table_key(&page->addresses.rows, page->addresses.order[position]);
}

static const Cost *values_at(const Page *page, uint32_t position)
{
    return table_values(&page->addresses.rows, page->addresses.order[position]);
}

static void write_source(Page *page, Line line)
{
    if (line.line == 0 ||
        (line.line == page->shown.line && same_string(line.file, page->shown.file)))
        return;
    page->shown = line;
    const char *name = profile_text(page->report->summary->profile, line.file);
    bool newer = false;
    const char *text = source_cache_line(&page->sources, name, line.line, &newer);
    render_announce(page->report, (ListedRow){.file = line.file, .line = line.line});
    cost_columns_write(page->out, &page->columns, NULL, false);
    terminal_ink(page->out, INK_HEADING);
    text_write(page->out, text_base_name(name), SYNTAX_PLAIN);
    fprintf(page->out, ":%u%s%s", line.line, newer ? " (newer than the profile)" : "",
            *text != '\0' ? "  " : "");
    render_source_text(page->out, text);
    terminal_ink(page->out, INK_PLAIN);
    fputc('\n', page->out);
}

static void write_instruction(const Page *page, const Cost *costs, uint64_t address,
                              const char *text)
{
    cost_columns_write(page->out, &page->columns, costs, false);
    fprintf(page->out, "  %6" PRIx64 "  ", address);
    render_source_text(page->out, text);
    fputc('\n', page->out);
}

/* Writes the rows of the next address that has costs. */
static void write_costed(Page *page, const char *text)
{
    const Summary *summary = page->report->summary;
    const uint64_t address = key_at(page, page->next)->address;
    for (; page->next < page->end && key_at(page, page->next)->address == address; page->next++) {
        const AddressKey *key = key_at(page, page->next);
        const Cost *values = values_at(page, page->next);
        ListedRow row = {key->line.file, key->line.line, key->callee_after,
                         .costs = values + CALL_COSTS};
        if (key->callee_after == 0) {
            write_source(page, key->line);
            render_announce(page->report, row);
            write_instruction(page, values + CALL_COSTS, address, text);
            continue;
        }
        const FunctionId callee = {key->callee_after - 1};
        row.estimated = summary_call_is_estimated(summary, key->line.function, callee);
        render_announce(page->report, row);
        cost_columns_write(page->out, &page->columns, row.costs, row.estimated);
        fprintf(page->out, "%10s", "");
        render_call(page->out, summary->profile, callee, values[CALL_COUNT]);
    }
}

/* Writes up to the next long gap. Without an object, there are only addresses. */
static bool write_stretch(Page *page, const char *object, Error *error)
{
    const uint64_t first = key_at(page, page->next)->address;
    uint64_t last = first;
    for (uint32_t at = page->next;
         at < page->end && key_at(page, at)->address - last <= MAX_GAP_BYTES; at++)
        last = key_at(page, at)->address;
    Disassembly code = {0};
    const bool ok = object == NULL || disassembly_read(&code, object, first, last, error);
    for (size_t i = 0; ok && page->next < page->end && key_at(page, page->next)->address <= last;) {
        const uint64_t address = key_at(page, page->next)->address;
        for (; i < code.count && code.items[i].address < address; i++)
            write_instruction(page, NULL, code.items[i].address, code.items[i].text);
        if (i < code.count && code.items[i].address == address)
            write_costed(page, code.items[i++].text);
        else
            write_costed(page, object != NULL ? "(no instruction starts here)" : "?");
    }
    disassembly_free(&code);
    return ok;
}

/* A path such as /usr/bin/lua can lead to a program on both hosts. */
static bool check_machine(const Page *page, const char *object)
{
    const Machine *machine = machine_of_file(object, &(Error){0});
    const char *ran = profile_architecture(page->report->summary->profile);
    if (machine == NULL || ran == NULL || strcmp(ran, machine->architecture) == 0)
        return true;
    char *problem = memory_printf("is for %s, not %s; --path-map can say where the one that ran is",
                                  machine->architecture, ran);
    render_warning(page->out, object, problem);
    free(problem);
    return false;
}

static bool write_function(Page *page, const Function *function, Error *error)
{
    const TextReport *report = page->report;
    const Profile *profile = report->summary->profile;
    const char *name = profile_text(profile, function->object);
    char *object = source_find(name, &report->search);
    terminal_heading(page->out, "Disassembly: ", profile_text(profile, function->name));
    if (object == NULL) {
        render_warning(page->out, name, "was not found; --path-map or -I can say where it is");
    } else if (!check_machine(page, object)) {
        free(object);
        object = NULL;
    } else if (source_is_newer(object, &report->search)) {
        render_warning(page->out, object, NEWER_TEXT);
    }
    layout_columns(&page->columns, report, &report->shown);
    for (uint32_t position = page->next; position < page->end; position++)
        cost_columns_fit(&page->columns, values_at(page, position) + CALL_COSTS);
    cost_columns_write_titles(page->out, &page->columns);
    fputs(" Address\n", page->out);
    page->shown = (Line){0};
    bool ok = write_stretch(page, object, error);
    while (ok && page->next < page->end) {
        cost_columns_write(page->out, &page->columns, NULL, false);
        fputs("     ...\n", page->out);
        ok = write_stretch(page, object, error);
    }
    free(object);
    return ok;
}

static bool write_functions(Page *page, Error *error)
{
    const uint32_t count = page->addresses.rows.count;
    bool ok = count > 0 || FAIL(error, "the profile has no addresses for these functions. To "
                                       "disassemble, profile with --dump-instr=yes.");
    while (ok && page->next < count && !ferror(page->out)) {
        const FunctionId function = key_at(page, page->next)->line.function;
        while (page->end < count && key_at(page, page->end)->line.function.index == function.index)
            page->end++;
        ok =
            write_function(page, profile_function(page->report->summary->profile, function), error);
    }
    return ok;
}

/* `places` is as for addresses_build. */
static bool write_placed(FILE *out, const TextReport *report, const uint32_t *places, Error *error)
{
    Page page = {.out = out, .report = report, .sources = {.search = &report->search}};
    const bool ok = addresses_build(&page.addresses, report->summary, places, error) &&
                    write_functions(&page, error);
    source_cache_free(&page.sources);
    addresses_free(&page.addresses);
    return ok;
}

bool render_function_disassembly(FILE *out, const TextReport *report, FunctionId id, Error *error)
{
    uint32_t *places = memory_zeroed(report->summary->function_count, sizeof *places);
    places[id.index] = 1;
    const bool ok = write_placed(out, report, places, error);
    free(places);
    return ok;
}

bool render_disassembly(FILE *out, const TextReport *report, const char *glob, Error *error)
{
    bool *chosen = *glob != '\0' ? query_find_functions(report->summary, glob, error) : NULL;
    if (*glob != '\0' && chosen == NULL)
        return false;
    uint32_t *places = memory_zeroed(report->summary->function_count, sizeof *places);
    for (uint32_t rank = 0; rank < report->ranking.count; rank++) {
        const uint32_t function = report->ranking.functions[rank].index;
        if (chosen != NULL ? chosen[function] : rank < DEFAULT_FUNCTIONS)
            places[function] = rank + 1;
    }
    const bool ok = write_placed(out, report, places, error);
    free(places);
    free(chosen);
    return ok;
}
