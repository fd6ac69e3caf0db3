/* Source and disassembly: the pages of cgprof annotate, cut into rows. */
#include "analysis/names/spellings.h"
#include "browse/views/views.h"
#include "render/text/terminal.h"

#include <stdlib.h>

/* A row that render/text has announced, and where its line starts in the text. */
typedef struct {
    size_t offset;
    Row row;
} Announced;

/* Must not move. */
typedef struct {
    Sheet *sheet;
    TextReport report;
    MemoryStream stream;
    ARRAY(Announced) announced;
} Capture;

static void observe(void *observer, const ListedRow *listed)
{
    Capture *capture = observer;
    Row row = {{listed->callee_after, listed->file, listed->line}, .estimated = listed->estimated};
    if (listed->costs != NULL) {
        const size_t size = sheet_profile(capture->sheet)->event_count * sizeof(Cost);
        row.costs = memcpy(sheet_keep(capture->sheet, memory_zeroed(1, size)), listed->costs, size);
    }
    ARRAY_PUSH(capture->announced, ((Announced){(size_t)ftell(capture->stream.out), row}));
}

static FILE *start_capture(Capture *capture, Sheet *sheet)
{
    *capture = (Capture){sheet, .report = sheet_report(sheet)};
    capture->report.context = UINT32_MAX;
    capture->report.observe = observe;
    capture->report.observer = capture;
    return sheet_open_text(sheet, &capture->stream);
}

/* A page is a blank line, a title, perhaps a warning, the heading of the columns, and the rows. */
static void end_capture(Capture *capture)
{
    Sheet *sheet = capture->sheet;
    char *text = sheet_close_text(&capture->stream);
    size_t next = 0, number = 0;
    for (char *rest = text; rest != NULL && *rest != '\0'; number++) {
        const char *line = strsep(&rest, "\n");
        if (sheet->heading.label != NULL) {
            Row row = {0};
            if (next < capture->announced.count &&
                text + capture->announced.items[next].offset == line)
                row = capture->announced.items[next++].row;
            row_take_line(&row, line);
            ARRAY_PUSH(sheet->rows, row);
        } else if (terminal_after_marks(line) != line) {
            row_take_line(&sheet->heading, line);
        } else if (number > 1 && sheet->notice == NULL) {
            sheet->notice = memory_printf("%s", line);
        }
    }
    free(capture->announced.items);
    free(text);
}

/* The first row of the line, or with `hottest` its most costly instruction. Without a line, any row
 * will do. */
static uint32_t find_row(const Sheet *sheet, Subject place, bool hottest)
{
    uint32_t found = 0;
    Cost most = INT64_MIN;
    for (uint32_t i = 0; i < sheet->rows.count; i++) {
        const Row *row = &sheet->rows.items[i];
        if (place.line != 0 &&
            (row->subject.line != place.line || !same_string(row->subject.file, place.file)))
            continue;
        const Cost value =
            row->costs != NULL ? metric_value(&sheet->request.metric, row->costs) : 0;
        if (!hottest)
            return i;
        if (value > most) {
            most = value;
            found = i;
        }
    }
    return found;
}

static void show_source(Sheet *sheet, const Listing *listing, const char *name)
{
    Capture capture;
    FILE *out = start_capture(&capture, sheet);
    Source source;
    if (source_open(&source, name, &capture.report.search)) {
        source_close(&source);
        render_sources(out, &capture.report, listing);
    } else {
        sheet_set_notice(sheet, "the file was not found; -I or --path-map says where it is");
        render_lines_without_source(out, &capture.report, listing);
    }
    end_capture(&capture);
    if (sheet->notice == NULL && filter_narrows(&sheet_summary(sheet)->filter))
        sheet_set_notice(sheet, "functions that also run on other paths have no figures here");
}

static bool build_source(Sheet *sheet, Error *error)
{
    const Summary *summary = sheet_summary(sheet);
    Subject place = sheet->request.subject;
    const OwnLines *own = figures_own_lines(sheet->request.figures, error);
    if (own == NULL || !subject_find_line(&place, &sheet->request, error))
        return false;
    const char *name = profile_text(summary->profile, place.file);
    bool *files = memory_zeroed(summary->profile->strings.strings.count, sizeof *files);
    files[place.file.index] = true;
    Listing listing = {0};
    const bool ok =
        listing_build_files(&listing, summary, files, own, &sheet->request.metric, error) &&
        (listing.rows.count > 0 ||
         FAIL(error, "no line of %s has figures%s", text_base_name(name),
              filter_takes_all(&summary->filter) ? "" : " under these filters"));
    if (ok) {
        show_source(sheet, &listing, name);
        sheet->first_row = find_row(sheet, place, place.line == 0);
        sheet_set_title(sheet, "Source of %s", text_base_name(name));
    }
    listing_free(&listing);
    free(files);
    return ok;
}

static bool build_disassembly(Sheet *sheet, Error *error)
{
    Subject subject = sheet->request.subject;
    if (!subject_find_function(&subject, &sheet->request, error))
        return false;
    Capture capture;
    FILE *out = start_capture(&capture, sheet);
    const FunctionId id = subject_function(subject);
    const bool ok = render_function_disassembly(out, &capture.report, id, error);
    end_capture(&capture);
    sheet->first_row = find_row(sheet, subject, true);
    if (sheet->first_row == 0)
        sheet->first_row = find_row(sheet, (Subject){0}, true);
    char *name = short_function_name(profile_function_name(sheet_profile(sheet), id));
    sheet_set_title(sheet, "Disassembly of %s", name);
    free(name);
    return ok;
}

const View source_view = {"Source", VIEW_LISTING, build_source, .opens = &disassembly_view,
                          .hints = "] next hottest  Enter follow  a disassemble  v edit  Esc back"};

const View disassembly_view = {"Disassembly", VIEW_LISTING, build_disassembly,
                               .opens = &source_view,
                               .hints = "] next hottest  Enter follow  v edit  Esc back"};
