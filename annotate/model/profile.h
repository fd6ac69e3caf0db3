/* A profile in memory: the sum of the files that were read into it, with nothing derived. */
#ifndef ANNOTATE_MODEL_PROFILE_H
#define ANNOTATE_MODEL_PROFILE_H

#include "base/error.h"
#include "base/interner.h"
#include "base/table.h"
#include "model/cost.h"
#include "model/heap.h"

/* What rows are told apart by, beyond their function. Detail that no one asks for costs no memory.
 */
typedef enum {
    DETAIL_LINES = 1 << 0,
    DETAIL_ADDRESSES = 1 << 1,
    DETAIL_PARTS = 1 << 2,
    DETAIL_INLINES = 1 << 3,  /* inlined copies, and the places that contexts are called from */
    DETAIL_CONTEXTS = 1 << 4, /* the calling-context trees */
    DETAIL_HEAP = 1 << 5,
    DETAIL_JUMPS = 1 << 6,
    DETAIL_THREADS = 1 << 7, /* the threads within a part */
    /* Becomes lines, inlines and contexts if the first file has places. Others have no own lines.
     */
    DETAIL_OWN_LINES = 1 << 8,
    DETAIL_DATA = 1 << 9
} Detail;

typedef struct {
    uint32_t index;
} FunctionId;

typedef struct {
    uint32_t index;
} ScopeId;

typedef struct {
    StringId object, file, name;
} Function;

/* The circumstances in which a cost arose. Scopes are interned, so a field added here splits the
 * rows without making them larger. */
typedef struct {
    uint32_t part;    /* from 1, in the order read */
    uint32_t thread;  /* 0 holds the threads that are not told apart */
    uint32_t region;  /* the innermost */
    uint32_t inlined; /* the innermost inlined copy */
} Scope;

/* Regions, inlined copies and contexts are referred to by their row plus one, and 0 is none.
 * A parent always has a lower number than its children. */
typedef struct {
    uint32_t parent;
    StringId name;
} Region;

typedef struct {
    uint32_t parent; /* 0 if it was inlined straight into the site's function */
    StringId name, call_file;
    uint32_t call_line;
} InlinedCopy;

/* The values of an inlined copy's row. */
enum {
    COPY_FILE,      /* the StringId of the file that its own lines are in */
    COPY_HAS_INNER, /* others are inlined in it, and their calls have told its file for certain */
    COPY_DEPTH,
    COPY_VALUES
};

/* A line of some function, with the inlined calls that lead to it. All is 0 if it is unknown. */
typedef struct {
    StringId file;
    uint32_t line;
    uint32_t inlined; /* the innermost inlined copy */
} Place;

typedef struct {
    uint32_t parent;
    FunctionId function;
    ScopeId scope; /* its thread is 0 for the threads past the tool's limit of trees */
    Place from;    /* the call, in the parent's function */
} Context;

/* The function of a context that holds callees too small to keep. */
#define SMALL_CALLEES_NAME "(small callees)"

/* Where a cost arose. Fields that the profile's detail leaves out are 0. */
typedef struct {
    uint64_t address;
    FunctionId function;
    StringId file; /* of the line; not the function's if the line was inlined */
    uint32_t line;
    ScopeId scope;
} Site;

typedef struct {
    Site site;
    uint64_t callee_address; /* in the callee's object */
    FunctionId callee;
    uint32_t callee_line;
} Call;

/* A jump within the site's object. One that cgprof records leaves its function only if it is
 * conditional: the others are calls. */
typedef struct {
    Site site;
    uint64_t target_address;
    FunctionId target_function; /* the site's, unless the file names another */
    StringId target_file;
    uint32_t target_line;
    uint32_t conditional; /* 0 or 1 */
} Jump;

/* The values of a row of jumps. They are equal unless the jump is conditional. */
enum {
    JUMP_TAKEN,
    JUMP_EXECUTED,
    JUMP_VALUES
};

/* Where blocks were allocated. */
typedef struct HeapSite {
    FunctionId function;
    StringId file;
    uint32_t line;
    ScopeId scope;
    uint32_t context; /* 0 if unknown */
    uint32_t series;  /* an index into the heap's series */
    uint32_t inlined; /* the innermost inlined copy */
} HeapSite;

/* The tables of the data profile. model/data.h has their keys. */
typedef enum {
    DATA_OBJECTS,
    DATA_USES,
    DATA_OFFSETS,
    DATA_WRITERS, /* those of one shared line are adjacent */
    DATA_TABLES
} DataTable;

typedef struct {
    uint32_t line_size; /* D1's, whatever the detail; 0 if there is no data profile */
    uint32_t shared_lines;
    Table tables[DATA_TABLES]; /* empty without DETAIL_DATA */
} DataRecords;

#define DATA_LINE_SIZES_TEXT "data profiles with cache lines of %u and %u bytes cannot be added up"

DataRecords data_records_make(void);
void data_records_free(DataRecords *data);

/* The values of a row of calls: their number, then their inclusive cost for each event. */
enum {
    CALL_COUNT,
    CALL_COSTS
};

typedef enum {
    NOTE_COMMAND,
    NOTE_DESCRIPTION,
    NOTE_WARNING, /* about the figures: it stays with them in every output and in a merge */
    NOTE_TREE,    /* about the calling-context tree: for the reports that show it or filter by it */
    NOTE_DOUBT    /* about the file or the options: for whoever runs the command */
} NoteKind;

/* The description of a merge of profiles with and without jumps. */
#define PARTIAL_JUMPS_NOTE "Jumps: of some runs only"

/* The warning of a sum of profiles with and without calls. */
#define PARTIAL_CALLS_WARNING                                                                      \
    "only some of the profiles record calls, so inclusive costs can be too low"

typedef struct {
    NoteKind kind;
    StringId text;
} Note;

/* An object whose code ran. One path has several rows if profiles of different builds were read. */
typedef struct {
    StringId path, build_id; /* the id is unknown if the object has none */
} LoadedObject;

/* What a file of cgprof's or callgrind's says of its run, by its last part. */
typedef struct {
    uint64_t pid;
    uint32_t number;
    bool ends_run;
} RunFile;

typedef struct {
    unsigned detail;  /* Detail flags */
    Interner strings; /* id 0 is the unknown name */
    StringId events[MAX_EVENTS];
    size_t event_count;
    uint32_t part_count;
    bool foreign;    /* some part does not follow cgprof's rules for inclusive cost */
    Table functions; /* Function; the row is its FunctionId */
    Table scopes;    /* Scope; the row is its ScopeId */
    Table costs;     /* Site -> self cost of each event */
    Table calls;     /* Call -> CALL_COUNT, CALL_COSTS */
    Table jumps;     /* Jump -> JUMP_VALUES; empty without DETAIL_JUMPS */
    Table notes;     /* Note; each distinct one once, in the order read */
    Table formulas;  /* the StringId of a derived event -> that of its formula */
    Table objects;   /* LoadedObject */
    Table runs;      /* private: the StringId of an output name -> what its files say */

    uint64_t iterations; /* of a harness's benchmark, or 0 */
    bool times_its_work; /* so the clock could steer the program */

    bool mixes_threads;     /* some part with costs is not of one thread */
    bool lacks_threads;     /* some costs are in thread 0, and no tree tells their threads */
    bool lacks_contexts;    /* some part with costs has no tree */
    bool lacks_places;      /* some part with costs does not say where contexts are called from */
    bool lacks_calls;       /* some costs are from a writer that records no calls, as cachegrind */
    bool lacks_cycles;      /* some part with costs has no Cycles */
    bool implies_x86_64;    /* some part is of cgprof's tool, and names no architecture */
    StringId without_jumps; /* the name of a file that has runs without jumps, with DETAIL_JUMPS */
    Table threads;          /* uint32_t number -> the StringId of its latest name */
    Table regions;          /* Region */
    Table copies;           /* InlinedCopy -> COPY_VALUES; empty without DETAIL_INLINES */
    Table inlined;          /* the FunctionIds that inlines_expand gave frames to */
    Table contexts;         /* Context -> self costs; empty without DETAIL_CONTEXTS */
    Table tree_costs;       /* ScopeId -> the costs in its tree whose lines are in thread 0 */
    HeapRecords heap;       /* empty without DETAIL_HEAP */
    DataRecords data;
    struct {
        Table costs, calls, contexts;
    } replaced; /* by inlines_expand; kept only with DETAIL_OWN_LINES */
} Profile;

#define UNKNOWN_NAME ((StringId){0})
#define NO_EVENT SIZE_MAX

void profile_init(Profile *profile, unsigned detail);
void profile_free(Profile *profile);

/* Every id means the same in the copy. It has no data profile either. */
void profile_copy_without_heap(Profile *copy, const Profile *profile);

/* An empty name is the unknown one. */
StringId profile_add_name(Profile *profile, const char *text, size_t length);
StringId profile_add_text(Profile *profile, const char *text);
FunctionId profile_add_function(Profile *profile, Function function);
void profile_add_note(Profile *profile, NoteKind kind, const char *text);
ScopeId profile_add_scope(Profile *profile, Scope scope);

/* Adds a warning if the files with this name, their suffixes aside, cannot be of one run. */
void profile_add_run_file(Profile *profile, const char *name, RunFile file);

/* Does that for the files that were read into another profile. */
void profile_add_run_files(Profile *profile, const Profile *from);

/* The unknown name leaves a thread the name that it has. */
void profile_add_thread(Profile *profile, uint32_t number, StringId name);

/* Empty if it has none. */
const char *profile_thread_name(const Profile *profile, uint32_t number);

/* Whether it is (thread), (signal) or (coroutine): the caller of code that nothing called. */
bool profile_is_stand_in(const Profile *profile, FunctionId id);

/* Finds the event of that name, or adds it with no cost so far. */
bool profile_add_event(Profile *profile, StringId name, size_t *event, Error *error);

/* The number of the event with this name, or NO_EVENT. */
size_t profile_find_event(const Profile *profile, const char *name);

/* Tells an inlined copy, by its row, of a file that it has a line in. */
void profile_note_copy_file(Profile *profile, uint32_t row, StringId file);

/* The function of a copy, by its row, that is inlined in `outer`. It is added to `inlined` too. */
FunctionId profile_add_inlined(Profile *profile, FunctionId outer, uint32_t row);

/* The profile without the frames of inlines_expand, if it has kept what those replaced. The result
 * shares the profile's memory, and is only to be read. */
Profile profile_as_read(const Profile *profile);

/* Whether a description tells of one dump, and not of how the run was set up. */
bool description_is_of_one_dump(const char *text);

/* The next note of a kind, or NULL. Start with *cursor at 0. */
const char *profile_next_note(const Profile *profile, NoteKind kind, uint32_t *cursor);

/* Whether some description holds this text, such as an option of the run. */
bool profile_describes(const Profile *profile, const char *text);

/* By name, file and object: the tie-break of every sort. */
int profile_compare_functions(const Profile *profile, FunctionId a, FunctionId b);

/* Whether a call back into a function took the functions in between off the tree's path, as in
 * format 1. The tree then has less of a function in a cycle than the calls do. */
static inline bool profile_cuts_cycles(const Profile *profile)
{
    return profile->lacks_places;
}

static inline const char *profile_text(const Profile *profile, StringId id)
{
    return interner_text(&profile->strings, id);
}

static inline const Function *profile_function(const Profile *profile, FunctionId id)
{
    return table_key(&profile->functions, id.index);
}

static inline const char *profile_function_name(const Profile *profile, FunctionId id)
{
    return profile_text(profile, profile_function(profile, id)->name);
}

static inline const char *profile_event_name(const Profile *profile, size_t event)
{
    return profile_text(profile, profile->events[event]);
}

static inline const Scope *profile_scope(const Profile *profile, ScopeId id)
{
    return table_key(&profile->scopes, id.index);
}

static inline const Context *profile_context(const Profile *profile, uint32_t number)
{
    return table_key(&profile->contexts, number - 1);
}

static inline bool profile_is_inlined(const Profile *profile, FunctionId id)
{
    return table_find(&profile->inlined, &id) != TABLE_NO_ROW;
}

static inline const Region *profile_region(const Profile *profile, uint32_t number)
{
    return table_key(&profile->regions, number - 1);
}

#endif
