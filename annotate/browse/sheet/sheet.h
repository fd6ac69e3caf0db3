/* A sheet is what one view shows of some figures: a list of rows, and the reader's place in it.
 *
 * A row is *cells* and a *label*, both as render/text writes them for terminal_capture: inert text
 * with inks, and a mark after each cell. Cells come in the order of their importance, so a narrow
 * screen just leaves out the last ones. A view with many rows gives functions that write a row when
 * it is first shown or searched. A sheet knows nothing of curses, nor of the screen's size. */
#ifndef ANNOTATE_BROWSE_SHEET_SHEET_H
#define ANNOTATE_BROWSE_SHEET_SHEET_H

#include "browse/sheet/figures.h"
#include "render/text/report.h"

/* What a row is about: a function, a line, both or neither. */
typedef struct {
    uint32_t function_after; /* its FunctionId plus one, or 0 */
    StringId file;
    uint32_t line;
} Subject;

typedef struct {
    Subject subject;
    const Cost *costs, *other_costs; /* by event, or NULL; the sheet names both kinds */
    Cost calls;
    const char *text; /* a view's own word for the row, or NULL */
    uint32_t item;    /* a view's own number for it */
    uint32_t depth;   /* the rows after it that are deeper are folded into it, unless it is open */
    bool is_open, estimated, other_estimated;
    char *cells, *label; /* NULL until they are needed */
} Row;

typedef struct Sheet Sheet;
typedef struct View View;

/* All that a sheet is made from. */
typedef struct {
    const View *view;
    Figures *figures;
    Metric metric;
    Subject subject; /* for a view of one function or line */
    unsigned order;  /* which of the view's arrangements */
    bool full_names;
} Request;

typedef enum {
    VIEW_TAB,     /* of the whole profile */
    VIEW_SUBJECT, /* of one function or line */
    VIEW_LISTING, /* likewise, and a row with a function is a call that can be followed */
    VIEW_CHOICE,  /* each row's text is a value for a setting */
    VIEW_NOTE     /* text about the sheet before it */
} ViewKind;

struct View {
    const char *name;
    ViewKind kind;
    bool (*build)(Sheet *sheet, Error *error);
    unsigned orders;   /* how many arrangements it has, if several */
    const View *opens; /* what Enter shows of a row; NULL to fold it */
    const char *hints; /* the keys that matter most here */
};

typedef void RowWriter(FILE *out, const Sheet *sheet, const Row *row);

/* A line of the screen: a row, or a piece of one that wraps. */
typedef struct {
    uint32_t row;
    uint32_t skipped; /* the columns of its label that earlier lines have */
} ShownLine;

struct Sheet {
    Request request;
    const Sheet *origin; /* the one that it was opened from; only while it is being built */

    /* A view's build sets these. The sheet frees the strings that are not const. */
    ARRAY(Row) rows;
    char *title;  /* with inks, as a label */
    char *notice; /* a warning about this sheet, likewise; or NULL */
    Row heading;  /* of the columns; its label is NULL if there is none */
    const char *cost_kind, *other_kind;
    RowWriter *write_cells, *write_label;
    RowWriter *explain;   /* optional: whole lines about a row, in place of its figures */
    void *context;        /* for those */
    bool is_outline;      /* rows can be folded */
    bool names_functions; /* the label of a row with a function is its name alone */
    bool wraps;
    uint32_t first_row; /* where the cursor starts */

    /* outline.h keeps these. */
    ARRAY(ShownLine) shown;
    uint32_t wrap_width, cursor, top; /* the last two index `shown` */
    uint32_t shift;                   /* the columns of labels that are scrolled away */

    /* The rest is private. */
    unsigned users;
    ARRAY(void *) kept;
};

/* NULL after an error. It shares the request's figures. */
Sheet *sheet_make(const Request *request, const Sheet *origin, Error *error);

/* As for figures. */
Sheet *sheet_share(Sheet *sheet);
void sheet_release(Sheet *sheet);

/* For a view's build. Takes over memory from malloc, and gives it back until the sheet is freed. */
void *sheet_keep(Sheet *sheet, void *memory);

/* Any text is safe here. */
void sheet_set_title(Sheet *sheet, const char *format, ...) __attribute__((format(printf, 2, 3)));
void sheet_set_notice(Sheet *sheet, const char *text);

/* Collects text with inks and marks. Only one stream can be open at a time. */
FILE *sheet_open_text(const Sheet *sheet, MemoryStream *stream);
char *sheet_close_text(MemoryStream *stream);

/* Splits one line of such text into cells and a label. */
void row_take_line(Row *row, const char *line);

/* Adds a row for each line of such text but blank ones at its start, and frees it. */
void sheet_add_lines(Sheet *sheet, char *text);

/* Writes the rest of the heading, whose cells the stream has. */
void sheet_end_heading(Sheet *sheet, MemoryStream *stream, const char *label);

/* Sets the context and write_cells, which writes the titles if it gets no row; and the heading. */
void sheet_start_table(Sheet *sheet, void *context, RowWriter *write_cells, const char *label);

const char *sheet_cells(const Sheet *sheet, Row *row);
const char *sheet_label(const Sheet *sheet, Row *row);

/* For the functions of render/text: the sheet's metric, and then the usual ones. */
TextReport sheet_report(const Sheet *sheet);

static inline const Summary *sheet_summary(const Sheet *sheet)
{
    return sheet->request.figures->summary;
}

static inline const Profile *sheet_profile(const Sheet *sheet)
{
    return sheet_summary(sheet)->profile;
}

static inline Subject subject_of_function(FunctionId id)
{
    return (Subject){.function_after = id.index + 1};
}

static inline FunctionId subject_function(Subject subject)
{
    return (FunctionId){subject.function_after - 1};
}

/* Each fills in what the subject lacks of that kind, or says why it cannot. */
bool subject_find_function(Subject *subject, const Request *request, Error *error);
bool subject_find_line(Subject *subject, const Request *request, Error *error);

#endif
