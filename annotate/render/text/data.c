/* The findings, the table of objects, and a section for each object that matters. */
#include "render/text/data.h"

#include "render/text/columns.h"
#include "render/text/terminal.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    SECTION_PERCENT =
        2, /* of the misses, for a section; and of its misses, for a layout or a line */
    MAX_LINES = 5,
    MAX_LAYOUTS = 4,
    MAX_SIDES = 6
};

typedef enum {
    COLUMN_STALLS,
    COLUMN_MISSES,
    COLUMN_LAST_MISSES,
    COLUMN_ACCESSES,
    COLUMNS
} CountColumn;

typedef struct {
    FILE *out;
    const DataSummary *data;
    const Profile *profile;
    SourceCache sources;
    Column columns[COLUMNS];
} Writer;

static Cost count_of(const Cost *values, CountColumn column)
{
    const Cost counts[COLUMNS] = {values[USE_STALLS], use_misses(values), use_last_misses(values),
                                  use_accesses(values)};
    return counts[column];
}

static void fit_columns(Writer *writer)
{
    static const char *const titles[COLUMNS] = {"StallMem", "D1 misses", "LL misses", "Accesses"};
    for (CountColumn i = 0; i < COLUMNS; i++) {
        const Cost total = count_of(writer->data->totals, i);
        writer->columns[i] = column_make(titles[i], i <= COLUMN_MISSES ? total : 0);
        column_fit(&writer->columns[i], total);
    }
}

static void write_share(FILE *out, Cost part, Cost whole, int width)
{
    if (part == 0 || whole == 0)
        fprintf(out, "%*s  ", width, ".");
    else
        fprintf(out, "%*.0f%%  ", width - 1, 100 * (double)part / (double)whole);
}

/* Without values, the titles. */
static void write_cells(const Writer *writer, const Cost *values)
{
    static const char *const shares[] = {"Used", "Cold", "Capacity", "Conflict"};
    FILE *out = writer->out;
    for (CountColumn i = writer->data->has_stalls ? COLUMN_STALLS : COLUMN_MISSES; i < COLUMNS;
         i++) {
        if (values == NULL)
            column_write_title(out, &writer->columns[i]);
        else
            column_write(out, &writer->columns[i], count_of(values, i), false);
    }
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        const int width = (int)strlen(shares[i]);
        if (values == NULL)
            fprintf(out, "%s  ", shares[i]);
        else if (i == 0)
            write_share(out, values[USE_USED], values[USE_FETCHED], width);
        else
            write_share(out, values[USE_COLD + i - 1], use_misses(values), width);
        terminal_allow_cut(out);
    }
}

void render_data_cells(FILE *out, const DataSummary *data, const Cost *values)
{
    Writer writer = {.out = out, .data = data};
    fit_columns(&writer);
    write_cells(&writer, values);
}

void render_data_name(FILE *out, const ObjectSummary *object)
{
    if (object->kind <= DATA_GLOBAL)
        fprintf(out, "%s ", data_kind_name(object->kind));
    text_write(out, object->name, SYNTAX_PLAIN);
    if (data_object_type(object) == NULL)
        return;
    fputs(": ", out);
    text_write(out, data_object_type(object), SYNTAX_PLAIN);
}

static bool is_notable(const Cost *values, const Cost *whole)
{
    return use_misses(values) > 0 &&
           use_misses(values) >= use_misses(whole) / 100 * SECTION_PERCENT;
}

static void write_findings(const Writer *writer)
{
    FILE *out = writer->out;
    size_t count = 0;
    terminal_heading(out, "Findings", "");
    for (size_t i = 0; i < writer->data->objects.count; i++) {
        const ObjectSummary *object = &writer->data->objects.items[i];
        for (size_t j = 0; j < object->findings.count; j++) {
            fprintf(out, "%s%zu. ", count > 0 ? "\n" : "", count + 1);
            count++;
            text_write_line(out, "", object->findings.items[j].text);
            fputs("   Object: ", out);
            if (object->kind <= DATA_GLOBAL) /* the others' names say what they are */
                fprintf(out, "%s ", data_kind_name(object->kind));
            text_write(out, object->name, SYNTAX_PLAIN);
            if (is_notable(object->values, writer->data->totals))
                fprintf(out, ", with %s of the D1 misses",
                        text_percent(use_misses(object->values), use_misses(writer->data->totals))
                            .text);
            text_write_line(out, ".\n   Try: ", object->findings.items[j].advice);
        }
    }
    if (count == 0)
        fputs("None: no object that matters to this run shows a known pattern.\n", out);
}

static void write_table(const Writer *writer, size_t count)
{
    const DataSummary *data = writer->data;
    const Cost misses = use_misses(data->totals);
    FILE *out = writer->out;
    terminal_heading(out, "Objects, by ", data->has_stalls ? "StallMem" : "D1 misses");
    if (misses > 0)
        fprintf(out, "%s of the D1 misses have a named object, and %s a type.\n",
                text_percent(data->named, misses).text, text_percent(data->typed, misses).text);
    fputs("Used is the share of the bytes fetched. Cold, Capacity and Conflict are shares of the "
          "D1 misses.\n\n",
          out);
    write_cells(writer, NULL);
    fputs("Object\n", out);
    for (const ObjectSummary *object = data->objects.items; count-- > 0; object++) {
        write_cells(writer, object->values);
        render_data_name(out, object);
        fputc('\n', out);
    }
}

/* Ends the line. */
static void write_code(Writer *writer, CodeLine line)
{
    char *name = code_line_name(writer->profile, line);
    bool newer = false;
    const char *text = line.line != 0 ? source_cache_line(&writer->sources,
                                                          profile_text(writer->profile, line.file),
                                                          line.line, &newer)
                                      : "";
    terminal_allow_cut(writer->out);
    text_write(writer->out, name, SYNTAX_PLAIN);
    if (*text != '\0')
        fputs(newer ? " (edited since):  " : ":  ", writer->out);
    render_source_text(writer->out, text);
    fputc('\n', writer->out);
    free(name);
}

static void write_size(Writer *writer, const ObjectSummary *object)
{
    FILE *out = writer->out;
    const Cost *blocks = object->blocks;
    if (object->kind == DATA_GLOBAL) {
        fprintf(out, "%s bytes", text_count((Cost)object->largest).text);
        text_write_line(out, " in ", text_base_name(profile_text(writer->profile, object->file)));
    }
    if (object->kind != DATA_HEAP)
        return;
    write_code(writer, object->line);
    fprintf(out, "%s block%s of %s", text_count(blocks[OBJECT_BLOCKS]).text,
            blocks[OBJECT_BLOCKS] == 1 ? "" : "s", text_count((Cost)object->smallest).text);
    if (object->largest != object->smallest)
        fprintf(out, " to %s", text_count((Cost)object->largest).text);
    fprintf(out, " bytes; %s of %s bytes were never read.\n",
            text_count(blocks[OBJECT_UNREAD]).text, text_count(blocks[OBJECT_BYTES]).text);
}

static void write_sharing(Writer *writer, const Sharing *sharing, SharingKind kind)
{
    FILE *out = writer->out;
    if (sharing->lines == 0)
        return;
    fprintf(out, "\n%s sharing of %s cache line%s, with %s contended writes:\n",
            kind == SHARING_FALSE ? "False" : "True", text_count(sharing->lines).text,
            sharing->lines == 1 ? "" : "s", text_count(sharing->contended).text);
    for (size_t i = 0; i < MIN(sharing->sides.count, MAX_SIDES); i++) {
        const SharingSide *side = &sharing->sides.items[i];
        fprintf(out, "%14s writes by thread %u to ", text_count(side->writes).text, side->thread);
        text_write(out, side->what, SYNTAX_PLAIN);
        fputs(" at ", out);
        write_code(writer, side->line);
    }
    if (sharing->sides.count > MAX_SIDES)
        fprintf(out, "%15sand more\n", "");
}

static void write_section(Writer *writer, const ObjectSummary *object)
{
    static const char *const titles[] = {"Heap blocks of ", "Global ", "The ", "Memory of "};
    FILE *out = writer->out;
    terminal_heading(out, titles[object->kind], object->name);
    write_size(writer, object);
    fputc('\n', out);
    write_cells(writer, NULL);
    fputs("Line\n", out);
    for (size_t i = 0; i < MIN(object->lines.count, MAX_LINES); i++) {
        if (i > 0 && !is_notable(object->lines.items[i].values, object->values))
            break;
        write_cells(writer, object->lines.items[i].values);
        write_code(writer, object->lines.items[i].line);
    }
    for (size_t i = 0; i < MIN(object->layouts.count, MAX_LAYOUTS); i++)
        if (i == 0 || is_notable(object->layouts.items[i].values, object->values))
            render_data_layout(out, writer->data, object, &object->layouts.items[i]);
    for (SharingKind kind = 0; kind < SHARING_KINDS; kind++)
        write_sharing(writer, &object->sharing[kind], kind);
}

void render_data_object(FILE *out, const TextReport *report, const DataSummary *data,
                        const ObjectSummary *object)
{
    Writer writer = {out, data, report->summary->profile, .sources = {.search = &report->search}};
    fit_columns(&writer);
    for (size_t i = 0; i < object->findings.count; i++) {
        text_write_line(out, "", object->findings.items[i].text);
        text_write_line(out, "Try: ", object->findings.items[i].advice);
    }
    write_section(&writer, object);
    for (size_t i = 0; i < data->warnings.count; i++)
        text_write_line(out, "Warning: ", data->warnings.items[i]);
    source_cache_free(&writer.sources);
}

static void write_objects(Writer *writer, uint32_t most)
{
    const DataSummary *data = writer->data;
    fit_columns(writer);
    write_findings(writer);
    write_table(writer, MIN(most, data->objects.count));
    if (data->objects.count > most)
        fprintf(writer->out, "Not listed: %s more. --data-objects=N lists N objects.\n",
                text_count((Cost)data->objects.count - most).text);
    for (size_t i = 0; i < data->objects.count; i++) {
        const ObjectSummary *object = &data->objects.items[i];
        if (object->findings.count > 0 || data_object_is_falsely_shared(object) ||
            (i < most && is_notable(object->values, data->totals)))
            write_section(writer, object);
    }
}

bool render_data(FILE *out, const TextReport *report, const DataView *view, Error *error)
{
    const Summary *summary = report->summary;
    DataTyping typing;
    DataSummary data;
    data_typing_init(&typing, summary->profile, &summary->filter);
    const bool ok = data_summary_build(&data, summary, &typing, error) &&
                    (data.line_size != 0 || FAIL(error, DATA_MISSING_TEXT));
    if (ok) {
        Writer writer = {out, &data, summary->profile, .sources = {.search = &report->search}};
        render_overview(out, report);
        for (size_t i = 0; i < data.warnings.count; i++)
            text_write_line(out, "Warning: ", data.warnings.items[i]);
        write_objects(&writer, view->objects);
        source_cache_free(&writer.sources);
    }
    data_summary_free(&data);
    data_typing_free(&typing);
    return ok;
}

void render_data_hint(FILE *out, const Profile *profile)
{
    if (profile->data.line_size != 0)
        fputs("\nThis profile knows which data misses, and why: see cgprof annotate --data.\n",
              out);
}
