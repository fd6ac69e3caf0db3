/* Collects an object's candidate types, and weighs them against its uses. */
#include "analysis/data/typing.h"

#include "base/text.h"

#include <stdlib.h>

enum {
    MAX_FRAMES = 16,    /* of an allocation, from the innermost */
    VOTING_SHARE = 200, /* a use is asked if it has one in this many of the object's accesses */
    MISFIT_SHARE = 20   /* one in this many accesses can ignore the fields of a type that fits */
};

/* About an object, an instruction or an allocating call. */
typedef struct {
    uint64_t address;
    FunctionId function;
    Place place;
    uint32_t object, is_call; /* the object's row plus one */
} Question;

typedef struct TypingAnswer {
    TypedAddress address;
    AllocatedTypes allocated;
} TypingAnswer;

typedef struct {
    const DataType *type;
    bool is_named; /* by a frame of the allocation */
    bool is_generic;
    bool is_named_alone; /* by one that named no other type that fits */
    double votes;        /* the weight of the uses whose pointers have this type */
} Candidate;

typedef struct {
    DataTyping *typing;
    uint32_t row;
    const DataObject *object;
    const uint32_t *first, *end; /* the rows of its uses */
    ARRAY(Candidate) candidates;
    double weight, votes; /* of all uses, and of all that have a typed pointer */
} Election;

void data_typing_init(DataTyping *typing, const Profile *profile, const Filter *filter)
{
    *typing = (DataTyping){.profile = profile_as_read(profile),
                           .uses = function_rows(profile->data.tables[DATA_OBJECTS].count,
                                                 &profile->data.tables[DATA_USES],
                                                 offsetof(DataUse, object)),
                           .binaries = table_make(sizeof(StringId), 1),
                           .questions = table_make(sizeof(Question), 0)};
    typing->ownership = ownership_make(&typing->profile, filter);
}

void data_typing_free(DataTyping *typing)
{
    for (size_t i = 0; i < typing->opened.count; i++)
        binary_types_close(typing->opened.items[i]);
    for (size_t i = 0; i < typing->answers.count; i++)
        free(typing->answers.items[i].allocated.types.items);
    free(typing->opened.items);
    free(typing->answers.items);
    table_free(&typing->binaries);
    table_free(&typing->questions);
    function_rows_free(&typing->uses);
    ownership_free(&typing->ownership);
    interner_free(&typing->problems);
}

static BinaryTypes *open_binary(DataTyping *typing, StringId path)
{
    const Profile *profile = &typing->profile;
    const char *name = profile_text(profile, path), *build_id = NULL;
    uint32_t builds = 0;
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const LoadedObject *object = table_key(&profile->objects, row);
        builds += same_string(object->path, path);
        if (same_string(object->path, path) && !same_string(object->build_id, UNKNOWN_NAME))
            build_id = profile_text(profile, object->build_id);
    }
    Error error;
    error_set(&error, "%s: the profile has several builds of it", name);
    BinaryTypes *types = builds <= 1 ? binary_types_open(name, build_id, &error) : NULL;
    if (types == NULL)
        interner_take(&typing->problems, memory_printf("no types from %s", error.text));
    return types;
}

static BinaryTypes *binary_of(DataTyping *typing, StringId path)
{
    if (!ownership_owns(&typing->ownership, path, path))
        return NULL;
    const uint32_t row = table_add(&typing->binaries, &path);
    if (row == typing->opened.count)
        ARRAY_PUSH(typing->opened, open_binary(typing, path));
    BinaryTypes *types = typing->opened.items[row];
    if (types != NULL && binary_types_problem(types) != NULL)
        interner_take(&typing->problems,
                      memory_printf("no types for heap blocks: %s", binary_types_problem(types)));
    return types;
}

/* False if it is new, and `answers` has an empty one for it. */
static bool was_asked(DataTyping *typing, const Question *question, uint32_t *row)
{
    *row = table_add(&typing->questions, question);
    if (*row < typing->answers.count)
        return true;
    ARRAY_PUSH(typing->answers, (TypingAnswer){0});
    return false;
}

static TypedAddress ask_instruction(DataTyping *typing, const DataUse *use)
{
    const DataPlace *at = &use->at;
    uint32_t row = 0;
    if (!was_asked(typing, &(Question){at->address, .function = at->function}, &row) &&
        at->address != 0) {
        BinaryTypes *types =
            binary_of(typing, profile_function(&typing->profile, at->function)->object);
        if (types != NULL)
            typing->answers.items[row].address = binary_types_of_access(types, at->address);
    }
    TypedAddress address = typing->answers.items[row].address;
    if (address.type != NULL && use->displacement != 0 && address.offset >= 0 &&
        ((uint64_t)address.offset < address.type->size || address.type->is_open_ended))
        address.offset =
            (int64_t)data_type_offset(address.type, (uint64_t)address.offset + use->displacement);
    return address;
}

static AllocatedTypes ask_call(DataTyping *typing, FunctionId id, Place place)
{
    const Profile *profile = &typing->profile;
    const Function *function = profile_function(profile, id);
    uint32_t row = 0;
    if (was_asked(typing, &(Question){.function = id, .place = place, .is_call = true}, &row))
        return typing->answers.items[row].allocated;
    AllocatedTypes *answer = &typing->answers.items[row].allocated;
    BinaryTypes *types = binary_of(typing, function->object);
    ARRAY(uint32_t) lines = {0};
    ARRAY_PUSH(lines, place.line);
    for (uint32_t number = place.inlined; number != 0;) {
        const InlinedCopy *copy = table_key(&profile->copies, number - 1);
        ARRAY_PUSH(lines, copy->call_line);
        number = copy->parent;
    }
    const AllocatingCall call = {profile_text(profile, function->name),
                                 profile_text(profile, place.file), lines.items, lines.count};
    if (types != NULL)
        *answer = binary_types_of_allocation(types, &call);
    free(lines.items);
    return *answer;
}

bool data_use_has_one_offset(const DataUse *use, uint64_t size)
{
    return use->size != 0 && use->stride % size == 0;
}

uint64_t data_type_offset(const DataType *type, uint64_t offset)
{
    return type->is_open_ended ? offset : offset % type->size;
}

static size_t field_of(const DataType *type, uint64_t offset)
{
    return data_type_field_at(type, data_type_offset(type, offset));
}

/* The compiler can join the accesses to neighbours, or narrow one, but never shifts it. */
static bool access_fits(const DataType *type, uint64_t offset, uint32_t size)
{
    offset = data_type_offset(type, offset);
    if (size > sizeof(uint64_t))
        return true;
    if (type->fields.count == 0)
        return offset + size <= type->size || offset == 0;
    const size_t index = data_type_field_at(type, offset);
    if (index == type->fields.count)
        return false;
    const TypeField *field = &type->fields.items[index];
    return !field->is_scalar || offset == field->offset ||
           offset + size <= field->offset + field->size;
}

TypedAddress data_typing_of_use(DataTyping *typing, const DataUse *use)
{
    const DataObject *object = data_object(&typing->profile, use->object);
    const TypedAddress address = ask_instruction(typing, use);
    const DataType *type = address.type;
    const bool fits =
        type != NULL && (type->size > 1 || use->size == 1) && address.offset >= 0 &&
        ((uint64_t)address.offset < type->size || type->is_open_ended) &&
        (object->kind > DATA_GLOBAL || type->is_open_ended || type->size <= object->largest) &&
        access_fits(type, (uint64_t)address.offset, use->size);
    return fits ? address : (TypedAddress){0};
}

static const Table *uses_of(const Election *election)
{
    return &election->typing->profile.data.tables[DATA_USES];
}

/* A miss counts like the accesses to a line's worth of words. */
static double weight_of(const Election *election, uint32_t row)
{
    const Cost *values = table_values(uses_of(election), row);
    return (double)use_accesses(values) + 8 * (double)use_misses(values);
}

static bool sizes_fit(const Election *election, const DataType *type)
{
    const DataObject *object = election->object;
    const Cost *values =
        table_values(&election->typing->profile.data.tables[DATA_OBJECTS], election->row);
    if (type->is_open_ended)
        return object->smallest >= type->fields.items[type->fields.count - 1].offset;
    return object->smallest % type->size == 0 && object->largest % type->size == 0 &&
           (object->smallest == object->largest ||
            (uint64_t)values[OBJECT_BYTES] % type->size == 0);
}

/* As when the user's code keeps bytes in an array of words. */
static bool splits_scalar(const Election *election, const DataUse *use, const DataType *type)
{
    return type->fields.count == 0 && use->stride % type->size != 0 && use->size < type->size &&
           use->at.address != 0 &&
           ownership_owns_function(&election->typing->ownership, use->at.function);
}

static bool can_vote(const Election *election, uint32_t row)
{
    return weight_of(election, row) * VOTING_SHARE >= election->weight;
}

/* A larger block could also be a class derived from the record, so some instruction has to step
 * through the elements, or take a later one for what it is. */
static bool can_fill_block(const Election *election, const DataType *type)
{
    if (type->fields.count == 0 || type->is_open_ended || election->object->largest <= type->size)
        return true;
    const bool is_polymorphic = text_starts_with(type->fields.items->name, "_vptr");
    for (const uint32_t *at = election->first; at < election->end; at++) {
        const DataUse *use = table_key(uses_of(election), *at);
        if (data_use_has_one_offset(use, type->size) &&
            (use->stride != 0 ||
             (!is_polymorphic && use->lowest >= type->size && can_vote(election, *at) &&
              ask_instruction(election->typing, use).type == type)))
            return true;
    }
    return false;
}

/* Uses that move through the fields, such as memcpy's, say nothing either way. */
static bool fits(const Election *election, const DataType *type, bool is_generic)
{
    double judged = 0, misfits = 0;
    for (const uint32_t *at = election->first; at < election->end; at++) {
        const DataUse *use = table_key(uses_of(election), *at);
        const bool splits = splits_scalar(election, use, type);
        if (!splits && !data_use_has_one_offset(use, type->size))
            continue;
        judged += weight_of(election, *at);
        misfits +=
            !splits && access_fits(type, use->lowest, use->size) ? 0 : weight_of(election, *at);
    }
    return sizes_fit(election, type) && misfits * MISFIT_SHARE <= judged &&
           (is_generic || can_fill_block(election, type));
}

static Candidate *nominate(Election *election, const DataType *type)
{
    for (size_t i = 0; i < election->candidates.count; i++)
        if (election->candidates.items[i].type == type)
            return &election->candidates.items[i];
    ARRAY_PUSH(election->candidates, (Candidate){.type = type});
    return &election->candidates.items[election->candidates.count - 1];
}

/* Whether the frame has told enough. To a library, bytes are just memory. */
static bool ask_frame(Election *election, FunctionId function, Place place)
{
    const AllocatedTypes answer = ask_call(election->typing, function, place);
    OwnFrame own;
    const bool is_own = ownership_find_frame(&election->typing->ownership, function, place, &own);
    size_t named = 0;
    Candidate *candidate = NULL;
    for (size_t i = 0; i < answer.types.count; i++) {
        const DataType *type = answer.types.items[i];
        if ((type->size == 1 && !is_own) || !fits(election, type, answer.is_generic))
            continue;
        named++;
        candidate = nominate(election, type);
        candidate->is_named = true;
        candidate->is_generic |= answer.is_generic;
    }
    if (named == 1)
        candidate->is_named_alone = true;
    return !answer.hands_on && (is_own || named == 1);
}

static void ask_allocation(Election *election)
{
    const Profile *profile = &election->typing->profile;
    DataPlace at = election->object->at;
    for (uint32_t frame = 1; frame <= MAX_FRAMES; frame++) {
        if (ask_frame(election, at.function, at.place) || at.context == 0)
            return;
        const Context *context = profile_context(profile, at.context);
        if (context->parent == 0 || context->function.index != at.function.index)
            return;
        at = (DataPlace){.function = profile_context(profile, context->parent)->function,
                         .place = context->from,
                         .context = context->parent};
    }
}

/* A pointer votes only if the run found its field where the type would have it. */
static void ask_pointers(Election *election)
{
    for (const uint32_t *at = election->first; at < election->end; at++) {
        const DataUse *use = table_key(uses_of(election), *at);
        const double weight = weight_of(election, *at);
        if (!can_vote(election, *at))
            continue;
        const TypedAddress address = ask_instruction(election->typing, use);
        const DataType *type = address.type;
        if (type == NULL)
            continue;
        election->votes += weight;
        const int64_t size = (int64_t)type->size;
        const size_t field = field_of(
            type, (uint64_t)(address.offset < 0 ? address.offset % size + size : address.offset));
        if (field_of(type, use->lowest) == field && field_of(type, use->highest) == field)
            nominate(election, type)->votes += weight;
    }
}

/* Higher is better, and 0 rules it out. */
static int standing(const Election *election, const Candidate *candidate)
{
    const DataType *type = candidate->type;
    const bool is_whole_block =
        type->fields.count > 0 && (type->is_open_ended || election->object->largest == type->size);
    const bool is_named =
        candidate->is_named_alone || (candidate->is_named && candidate->votes > 0);
    const bool is_voted = candidate->votes > 0 && 2 * candidate->votes >= election->votes;
    if (!fits(election, type, candidate->is_generic))
        return 0;
    if (is_whole_block && (is_named || is_voted || (candidate->votes > 0 && !type->is_open_ended)))
        return is_named ? 4 : 3;
    /* What starts a larger record, as a common header does, is no element of an array. */
    for (size_t i = 0; i < election->candidates.count; i++) {
        const Candidate *other = &election->candidates.items[i];
        if (other->type->size > type->size && 10 * other->votes > election->votes)
            return 0;
    }
    if (is_named && type->size > 1)
        return 2;
    return is_voted && 4 * candidate->votes >= election->weight ? 1
                                                                : is_named && election->votes == 0;
}

static const DataType *elect(DataTyping *typing, uint32_t row)
{
    const FunctionRows *uses = &typing->uses;
    Election election = {typing, row, data_object(&typing->profile, row),
                         uses->rows + uses->first[row], .end = uses->rows + uses->first[row + 1]};
    for (const uint32_t *at = election.first; at < election.end; at++)
        election.weight += weight_of(&election, *at);
    ask_allocation(&election);
    ask_pointers(&election);
    Candidate best = {0};
    int best_standing = 0;
    for (size_t i = 0; i < election.candidates.count; i++) {
        const Candidate *candidate = &election.candidates.items[i];
        const int own = standing(&election, candidate);
        if (own > best_standing ||
            (own > 0 && own == best_standing && candidate->votes > best.votes)) {
            best = *candidate;
            best_standing = own;
        }
    }
    free(election.candidates.items);
    return best.type;
}

const DataType *data_typing_of_object(DataTyping *typing, uint32_t row)
{
    const DataObject *object = data_object(&typing->profile, row);
    uint32_t answer = 0;
    if (object->kind > DATA_GLOBAL || was_asked(typing, &(Question){.object = row + 1}, &answer))
        return object->kind > DATA_GLOBAL ? NULL : typing->answers.items[answer].address.type;
    BinaryTypes *types = object->kind == DATA_GLOBAL ? binary_of(typing, object->file) : NULL;
    const DataType *type = object->kind == DATA_HEAP ? elect(typing, row)
                           : types != NULL ? binary_types_of_global(types, object->address)
                                           : NULL;
    return typing->answers.items[answer].address.type = type;
}

Declaration data_typing_declaration(DataTyping *typing, const DataObject *global)
{
    const BinaryTypes *types = binary_of(typing, global->file);
    return types != NULL ? binary_types_declaration(types, global->address) : (Declaration){0};
}
