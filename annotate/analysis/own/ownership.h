/* Which source is the user's own, and which line of it a place stands for.
 *
 * Source is the user's unless its file or its object belongs to the system or a toolchain. --own
 * and --library override that: the longest pattern that matches decides, and one that matches a
 * file comes before one that matches its object. A pattern matches whole parts of a path. */
#ifndef ANNOTATE_ANALYSIS_OWN_OWNERSHIP_H
#define ANNOTATE_ANALYSIS_OWN_OWNERSHIP_H

#include "analysis/summary/selection.h"

typedef struct {
    const Profile *profile;
    const Filter *filter;
    uint8_t *verdicts; /* private: by StringId, each found when it is first needed */
    size_t verdict_count;
} Ownership;

typedef struct {
    StringId file;
    uint32_t line;
    StringId function; /* the name of the function, inlined or not, that has the line */
    StringId inlined;  /* the library function that is inlined there, on the way to the place */
} OwnFrame;

/* A pattern that matches nothing becomes a NOTE_DOUBT. */
void ownership_check_globs(Profile *profile, const Filter *filter);

/* The profile must gain no files or objects while this is in use. */
Ownership ownership_make(const Profile *profile, const Filter *filter);
void ownership_free(Ownership *ownership);

bool ownership_owns(Ownership *ownership, StringId object, StringId file);

/* By the function's own file, whatever is inlined in it. */
bool ownership_owns_function(Ownership *ownership, FunctionId id);

/* Whether the frame that has this place is the user's. An own function's code with no line, or
 * with a library's line outside any inlined copy, as optimisers leave, is moved to line 0. */
bool ownership_owns_place(Ownership *ownership, FunctionId function, Place *place);

/* The innermost own frame of a place in `function`, its inlined calls included. False if none. */
bool ownership_find_frame(Ownership *ownership, FunctionId function, Place place, OwnFrame *frame);

#endif
