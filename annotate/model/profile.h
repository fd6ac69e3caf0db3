/* A profile in memory: the sum of the files that were read into it, with nothing derived. */
#ifndef ANNOTATE_MODEL_PROFILE_H
#define ANNOTATE_MODEL_PROFILE_H

#include "base/error.h"
#include "base/interner.h"
#include "base/table.h"
#include "model/cost.h"

/* What rows are told apart by, beyond their function. Detail that no one asks for costs no memory.
 */
typedef enum {
    DETAIL_LINES = 1 << 0,
    DETAIL_ADDRESSES = 1 << 1,
    DETAIL_PARTS = 1 << 2 /* parts and their threads */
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
    uint32_t part;   /* from 1, in the order read */
    uint32_t thread; /* 0 if the part is not of one thread */
} Scope;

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
    FunctionId callee;
    uint32_t callee_line;
} Call;

/* The values of a row of calls: their number, then their inclusive cost for each event. */
enum {
    CALL_COUNT,
    CALL_COSTS
};

typedef enum {
    NOTE_COMMAND,
    NOTE_DESCRIPTION,
    NOTE_WARNING, /* recorded in the file */
    NOTE_DOUBT    /* the reader's, about the file */
} NoteKind;

typedef struct {
    NoteKind kind;
    StringId text;
} Note;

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
    Table notes;     /* Note; each distinct one once, in the order read */
} Profile;

#define UNKNOWN_NAME ((StringId){0})

void profile_init(Profile *profile, unsigned detail);
void profile_free(Profile *profile);

/* An empty name is the unknown one. */
StringId profile_add_name(Profile *profile, const char *text, size_t length);
FunctionId profile_add_function(Profile *profile, Function function);
void profile_add_note(Profile *profile, NoteKind kind, const char *text);

/* Finds the event of that name, or adds it with no cost so far. */
bool profile_add_event(Profile *profile, StringId name, size_t *event, Error *error);

/* The next note of a kind, or NULL. Start with *cursor at 0. */
const char *profile_next_note(const Profile *profile, NoteKind kind, uint32_t *cursor);

/* By name, file and object: the tie-break of every sort. */
int profile_compare_functions(const Profile *profile, FunctionId a, FunctionId b);

static inline const char *profile_text(const Profile *profile, StringId id)
{
    return interner_text(&profile->strings, id);
}

static inline const Function *profile_function(const Profile *profile, FunctionId id)
{
    return table_key(&profile->functions, id.index);
}

static inline const Scope *profile_scope(const Profile *profile, ScopeId id)
{
    return table_key(&profile->scopes, id.index);
}

#endif
