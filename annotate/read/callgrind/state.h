/* The state of reading one callgrind or cachegrind file, shared by the files of this folder. */
#ifndef ANNOTATE_READ_CALLGRIND_STATE_H
#define ANNOTATE_READ_CALLGRIND_STATE_H

#include "model/data.h"
#include "read/input/input.h"

enum {
    MAX_POSITIONS = 3,
    SMALL_ID_LIMIT = 1 << 22
};

typedef enum {
    NAMES_OBJECT,
    NAMES_FILE,
    NAMES_FUNCTION,
    NAME_KINDS
} NameKind;

/* What records give ids to. */
typedef enum {
    IDS_REGION,
    IDS_COPY,
    IDS_FUNCTION,
    IDS_LINE,
    IDS_HEAP_LINE,
    IDS_DATA_FILE, /* its value is a StringId */
    IDS_DATA_OBJECT,
    ID_KINDS
} IdKind;

/* A plain array, 0 where nothing was stored. Far kinder to the cache than a Table. */
typedef struct {
    uint32_t *values;
    size_t capacity;
} NumberMap;

/* Other than cgprof: the producers whose files need rules of their own. */
typedef enum {
    PRODUCER_OTHER,
    PRODUCER_CALLGRIND,
    PRODUCER_XDEBUG
} Producer;

/* What caused a part to be written. */
typedef enum {
    TRIGGER_UNKNOWN,
    TRIGGER_DUMP,
    TRIGGER_EXEC,
    TRIGGER_EXIT
} Trigger;

/* Of the parts that have ended since the latest pid: line. */
typedef struct {
    uint32_t latest_number, latest_thread;
    Trigger latest_trigger;
    bool has_several_dumps;
} Run;

/* What starts afresh with each part. */
typedef struct {
    bool own;        /* written by cgprof */
    bool has_places; /* in a format that has #:from */
    Place from;      /* for the next context or heap line */
    bool in_body;    /* a header line now starts the next part */
    bool closed;     /* by its totals: line */
    Scope scope;
    Cost sums[MAX_EVENTS];   /* of the self costs, by the profile's events */
    Cost summed[MAX_EVENTS]; /* the same, at the latest change of thread or region */
    uint32_t number, thread; /* as its part: and thread: lines give them */
    bool has_shared_lines;   /* in thread 0 */
    Trigger trigger;
    bool has_summary, promises_more;
    bool has_tree, has_heap, has_heap_changes, has_data;
    uint32_t shared_line;       /* the latest #:data-shared */
    ScopeId tree_scope;         /* of the latest tree */
    Cost tree_sums[MAX_EVENTS]; /* of all trees */
} Part;

/* What the next cost line is a call to, if `pending`. */
typedef struct {
    bool pending, has_object, has_file, has_name;
    bool open; /* its true count is 0 */
    Function callee;
    Cost count;
    uint64_t address;
    uint32_t line;
} NextCall;

/* What the next cost line is the site of, if `pending`. */
typedef struct {
    bool pending, has_file, has_name;
    StringId file, name; /* of the target */
    Jump key;
    Cost counts[JUMP_VALUES];
} NextJump;

typedef struct {
    DataUse use;
    Cost values[USE_VALUES];
} ReadUse;

typedef struct {
    Profile *profile;
    Input *input;
    Error *error;
    Part part;
    Producer producer;
    Run run;
    uint32_t heading_count; /* of pid: lines */
    bool has_command, has_callgrind_header, has_calls, has_jumps;
    bool needs_jumps;   /* it has costs, and not just of a later dump, which can be straight code */
    bool partial_jumps; /* it says so itself */
    bool names_architecture; /* since the latest creator: line */

    size_t column_count;
    size_t column_events[MAX_EVENTS]; /* the profile's event for each cost column */
    size_t position_count;
    size_t line_position, address_position; /* MAX_POSITIONS if there is none */
    uint64_t positions[MAX_POSITIONS + 1];  /* the last is always 0 */

    Table names[NAME_KINDS];         /* the file's uint64_t id -> StringId */
    NumberMap small_ids[NAME_KINDS]; /* the same plus one, for ids below SMALL_ID_LIMIT */
    NumberMap latest_functions;      /* StringId of a name -> FunctionId plus one */
    Function function;               /* as the latest ob=, fl= and fn= name it */
    enum {
        NAMING_UNKNOWN,
        NAMING_BY_ID,
        NAMING_LITERAL
    } naming; /* of the form "(12) name" */
    bool has_function_file;
    bool function_bound; /* site.function is up to date */
    StringId line_file;
    Site site;
    uint32_t site_row; /* in the profile's costs, or TABLE_NO_ROW */
    NextCall call;
    NextJump jump;

    Table ids[ID_KINDS];  /* the part's uint32_t id -> the profile's row plus one */
    ARRAY(Place) places;  /* the rows of IDS_LINE */
    ARRAY(uint32_t) path; /* the contexts from the outermost to the latest */
    Table thread_sums;    /* ScopeId -> the self costs that #:in-thread gave it in this part */

    uint64_t pid;
    Table latest_heap_parts;    /* a uint32_t thread of this run -> HeapPart.previous */
    ARRAY(uint32_t) contexts;   /* the part's, in the order read; only for the heap or data */
    ARRAY(HeapSite) heap_lines; /* the rows of IDS_HEAP_LINE */
    ARRAY(ReadUse) uses;        /* the part's, until callgrind_end_data */
} CallgrindReader;

/* header.c: parts, and lines of the form `key: value`. */
void callgrind_begin_part(CallgrindReader *reader);
bool callgrind_end_part(CallgrindReader *reader);
bool callgrind_header_line(CallgrindReader *reader, const char *line);
bool callgrind_is_header_line(const char *line);

/* run.c: whether the parts are one whole run. */
void callgrind_note_trigger(CallgrindReader *reader, const char *trigger);
/* Whether the producer has yet to write the line that ends this part. */
bool callgrind_awaits_end(const CallgrindReader *reader);
bool callgrind_check_part(CallgrindReader *reader);
void callgrind_check_file(CallgrindReader *reader, bool is_cachegrind);

/* names.c: lines of the form `key=name`. */
bool callgrind_name_line(CallgrindReader *reader, const char *line);

/* As profile_add_function, but quick for a name that is in the same place as last time. */
FunctionId callgrind_function(CallgrindReader *reader, Function function);

/* costs.c: lines of numbers. */
bool callgrind_cost_line(CallgrindReader *reader, const char *line);
bool callgrind_calls_line(CallgrindReader *reader, const char *fields);
bool callgrind_jump_line(CallgrindReader *reader, const char *fields, bool conditional);

/* Adds the costs in `fields` to `row` and to `sums`. */
bool callgrind_add_costs(CallgrindReader *reader, const char *fields, Cost *row, Cost *sums);

/* records.c: cgprof's own records, given without their prefix. */
bool callgrind_record(CallgrindReader *reader, const char *record);
void callgrind_forget_ids(CallgrindReader *reader);

/* Each steps over one field of a record. take_id gives the row plus one, or 0 for the id 0. */
bool callgrind_take_number(CallgrindReader *reader, const char **fields, const char *what,
                           uint32_t *number);
bool callgrind_take_new_id(CallgrindReader *reader, const char **fields, IdKind kind, uint32_t *id);
bool callgrind_take_id(CallgrindReader *reader, const char **fields, IdKind kind, uint32_t *number);

/* The place of the latest #:from, which holds for one record. */
Place callgrind_take_from(CallgrindReader *reader);

/* threads.c. Call callgrind_sum_thread before changing the thread or region of part.scope. */
bool callgrind_in_thread(CallgrindReader *reader, const char *fields);
void callgrind_sum_thread(CallgrindReader *reader);
void callgrind_end_threads(CallgrindReader *reader);

/* heap.c */
bool callgrind_heap_since(CallgrindReader *reader, const char *fields);
bool callgrind_heap(CallgrindReader *reader, const char *fields);
bool callgrind_heap_line(CallgrindReader *reader, const char *fields);
bool callgrind_heap_site(CallgrindReader *reader, const char *fields);

/* Steps over THREAD REGION CONTEXT. */
bool callgrind_take_circumstances(CallgrindReader *reader, const char **fields, ScopeId *scope,
                                  uint32_t *context);
/* Reads the rest of the line, where COUNT*N stands for N equal counts. */
bool callgrind_take_runs(const CallgrindReader *reader, const char *fields, Cost *counts,
                         size_t most, size_t *found);

/* data.c: the record that starts the data profile, and any record that nothing else has read. */
bool callgrind_data(CallgrindReader *reader, const char *fields);
bool callgrind_data_record(CallgrindReader *reader, const char *record);

/* data_uses.c: adds the part's uses to the profile. */
bool callgrind_end_data(CallgrindReader *reader);

/* Call this after changing part.scope. */
void callgrind_enter_scope(CallgrindReader *reader);

#endif
