/* Which type an object of the profile has, and what an instruction points into.
 *
 * A global has the type of its variable. A heap object's candidates come from the calls that
 * allocated it and from the pointers that touch it. One is claimed only if the blocks' sizes and
 * the accesses fit it. Answers are found when first asked for, and rest on the whole run, whatever
 * the filters. Only the user's own binaries are opened. */
#ifndef ANNOTATE_ANALYSIS_DATA_TYPING_H
#define ANNOTATE_ANALYSIS_DATA_TYPING_H

#include "analysis/own/ownership.h"
#include "analysis/summary/call_graph.h"
#include "model/data.h"
#include "read/types/types.h"

/* It must not move. */
typedef struct {
    Interner problems; /* why some binaries give no types */
    /* The rest is private. */
    Profile profile; /* as read */
    Ownership ownership;
    FunctionRows uses; /* by object */
    Table binaries;    /* the StringId of a path -> its index in `opened` */
    ARRAY(BinaryTypes *) opened;
    Table questions; /* Question -> its index in `answers` */
    ARRAY(struct TypingAnswer) answers;
} DataTyping;

void data_typing_init(DataTyping *typing, const Profile *profile, const Filter *filter);
void data_typing_free(DataTyping *typing);

/* Of the object's elements, or NULL. */
const DataType *data_typing_of_object(DataTyping *typing, uint32_t row);

Declaration data_typing_declaration(DataTyping *typing, const DataObject *global);

/* Where the instruction's own pointer leads, if that is inside a type that the object can hold. */
TypedAddress data_typing_of_use(DataTyping *typing, const DataUse *use);

/* Whether all the accesses start at one offset within elements of this size. */
bool data_use_has_one_offset(const DataUse *use, uint64_t size);

/* An offset in a block as one in its element. */
uint64_t data_type_offset(const DataType *type, uint64_t offset);

static inline Cost use_misses(const Cost *values)
{
    return values[USE_READ_MISSES] + values[USE_WRITE_MISSES];
}

static inline Cost use_last_misses(const Cost *values)
{
    return values[USE_LAST_READ_MISSES] + values[USE_LAST_WRITE_MISSES];
}

static inline Cost use_accesses(const Cost *values)
{
    return values[USE_READS] + values[USE_WRITES];
}

#endif
