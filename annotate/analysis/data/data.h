/* The data figures that every report shows, under a summary's filters: which objects miss, in which
 * fields, from which lines, and why. A filter chooses accesses; sizes and unread bytes stay those
 * of whole blocks. Every `values` holds the UseValues of model/data.h. */
#ifndef ANNOTATE_ANALYSIS_DATA_DATA_H
#define ANNOTATE_ANALYSIS_DATA_DATA_H

#include "analysis/data/places.h"
#include "analysis/data/typing.h"

#define DATA_DETAIL (DETAIL_DATA | DETAIL_OWN_LINES)

#define DATA_MISSING_TEXT                                                                          \
    "the profile does not say which data misses. Record it with 'cgprof run --data=yes PROGRAM'."

typedef struct {
    uint64_t offset, size;
    const char *name, *type;
    Cost values[USE_VALUES]; /* of the accesses that start in it */
    Cost reach;              /* the accesses that cover any of it */
    bool is_hot;             /* among the fewest fields that take HOT_PERCENT of the accesses */
} FieldSummary;

enum {
    HOT_PERCENT = 90
};

typedef enum {
    LAYOUT_OF_BLOCKS,   /* the type of a global or of whole blocks */
    LAYOUT_OF_POINTERS, /* what instructions take some part of the object for */
    LAYOUT_OF_STRIDE    /* no type: the offsets within the usual stride */
} LayoutSource;

typedef struct {
    LayoutSource source;
    const DataType *type; /* NULL for a stride */
    uint64_t size;
    ARRAY(FieldSummary) fields; /* by offset; none for a scalar */
    Cost values[USE_VALUES];
    Cost spread[USE_VALUES]; /* the part of those in no single field, such as memset's */
} LayoutSummary;

typedef struct {
    CodeLine line;
    Cost values[USE_VALUES];
} LineSummary;

/* What one thread writes to shared lines from one line of code. */
typedef struct {
    const char *what; /* the field or offset, after its object if that is another */
    CodeLine line;
    uint32_t thread;
    Cost writes;
} SharingSide;

typedef struct {
    uint32_t lines;           /* cache lines */
    Cost contended;           /* their writes, without those of each line's busiest thread */
    Cost led;                 /* likewise, where this object is the line's most written */
    ARRAY(SharingSide) sides; /* by falling writes */
} Sharing;

typedef enum {
    SHARING_FALSE,
    SHARING_TRUE,
    SHARING_KINDS
} SharingKind;

typedef struct {
    const char *kind;          /* a word for programs, as docs/data.md lists them */
    const char *text, *advice; /* sentences, with names in backquotes */
} Finding;

typedef struct {
    DataKind kind;
    const char *name;     /* FILE:LINE of a heap object's own line, or a symbol, or a description */
    CodeLine line;        /* of a heap object */
    StringId file;        /* the binary of a global */
    Declaration declared; /* of a global that has layouts */
    uint64_t smallest, largest;
    Cost blocks[OBJECT_VALUES];
    Cost values[USE_VALUES];
    ARRAY(uint32_t) uses;         /* the profile's rows that the filters keep */
    ARRAY(LineSummary) lines;     /* these two by falling misses */
    ARRAY(LayoutSummary) layouts; /* empty for an object that hardly matters */
    Sharing sharing[SHARING_KINDS];
    ARRAY(Finding) findings;
    ARRAY(Cost)
    offsets; /* accesses to each byte, if all blocks have one small size and no filter */
} ObjectSummary;

typedef struct {
    const Summary *summary;
    uint32_t line_size; /* 0 if there is no data profile */
    bool has_stalls;
    Cost totals[USE_VALUES];
    Cost named, typed;            /* misses */
    ARRAY(ObjectSummary) objects; /* by falling StallMem, misses and accesses */
    TextList warnings;
    Interner texts;
} DataSummary;

/* Read the profile with DATA_DETAIL. With a NULL `typing` there are no layouts and no findings;
 * otherwise it must outlive the result. Call data_summary_free even after an error. */
bool data_summary_build(DataSummary *data, const Summary *summary, DataTyping *typing,
                        Error *error);
void data_summary_free(DataSummary *data);

/* The name of the type that has most of the object's misses, or NULL. */
const char *data_object_type(const ObjectSummary *object);

/* Whether threads write different bytes of its lines often enough to tell. */
bool data_object_is_falsely_shared(const ObjectSummary *object);

/* Such as "list.c:12", or the function's short name without a line. The caller frees it. */
char *code_line_name(const Profile *profile, CodeLine line);

/* "heap", "global", "stack" or "other". */
const char *data_kind_name(DataKind kind);

/* The event that a UseValue counts, or NULL. */
const char *use_value_event(UseValue value);

#endif
