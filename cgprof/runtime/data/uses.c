#include "runtime/data/uses.h"

#include "base/memory.h"
#include "options/options.h"

enum {
    FIRST_CAPACITY = 1 << 12,
    FOLDING_CAPACITY = 1 << 18,
    SLOTS_PER_USE = 4,
    MANY_CONTEXTS = 16,
    MANY_CONTEXTS_IF_CROWDED = 2,
    ACCESSES_PER_MISS = 64, /* for a use's weight */
    MAGNITUDES = 65
};

Use no_use;
UChar many_contexts = MANY_CONTEXTS;
Residency data_cache;

typedef struct {
    Use *uses;    /* by id */
    UseId *slots; /* a hash table */
    UseId end, capacity;
} Table;

/* What becomes of each use when the table is built anew. */
typedef struct {
    UInt least_magnitude;
    const ContextId *new_contexts; /* can be NULL */
    Bool drops;
    UInt dropped_thread;
} Rebuild;

static Table table;
Probe remainder_probes[] = {
    {.use = &no_use, .earlier_use = &no_use, .reads = True, .context_count = MANY_CONTEXTS},
    {.use = &no_use, .earlier_use = &no_use, .writes = True, .context_count = MANY_CONTEXTS}};
static PoolAlloc *all_misses;

static SizeT storage_size(UseId capacity)
{
    return capacity * (sizeof(Use) + SLOTS_PER_USE * sizeof(UseId));
}

static Table new_table(UseId capacity)
{
    Use *uses = memory_pages(storage_size(capacity));
    return (Table){uses, (UseId *)(uses + capacity), 1, capacity};
}

void uses_init(void)
{
    table = new_table(FIRST_CAPACITY);
    all_misses = VG_(newPA)(sizeof(Misses), 1000, VG_(malloc), "cgprof.data", VG_(free));
    residency_init(&data_cache, &options.d1, memory_pages(residency_storage_size(&options.d1)));
}

Bool uses_are_crowded(void)
{
    return many_contexts != MANY_CONTEXTS;
}

UseId use_id(const Use *use)
{
    return use - table.uses;
}

Use *use_get(UseId id)
{
    return &table.uses[id];
}

UseId uses_end(void)
{
    return table.end;
}

/* The slot of this use, or the empty one where it belongs. */
static inline UseId *find_slot(const Probe *probe, DataObjectId object, ContextId context)
{
    const UWord mask = (UWord)table.capacity * SLOTS_PER_USE - 1;
    for (UWord index = hash_mix((UWord)probe << 16, (UWord)object << 44 | context) >> 32;;
         index++) {
        UseId *slot = &table.slots[index & mask];
        const Use *use = &table.uses[*slot];
        if (*slot == 0 || (use->probe == probe && use->object == object && use->context == context))
            return slot;
    }
}

Misses *use_misses(Use *use)
{
    if (UNLIKELY(use->misses == NULL)) {
        use->misses = VG_(allocEltPA)(all_misses);
        *use->misses = (Misses){0};
    }
    return use->misses;
}

ULong use_first_level_misses(const Use *use)
{
    ULong sum = 0;
    for (UInt cause = 0; use->misses != NULL && cause < CAUSE_COUNT; cause++)
        sum += use->misses->by_cause[cause];
    return sum;
}

static void merge_misses(Misses *into, Misses *misses)
{
    for (UInt cause = 0; cause < CAUSE_COUNT; cause++)
        into->by_cause[cause] += misses->by_cause[cause];
    into->last_level += misses->last_level;
    into->fetched += misses->fetched;
    into->used += misses->used;
    into->stalled += misses->stalled;
    steps_merge(&into->steps, &misses->steps);
    VG_(freeEltPA)(all_misses, misses);
}

/* Adds to an equal use if there is one. */
static UseId insert(const Use *use)
{
    UseId *slot = find_slot(use->probe, use->object, use->context);
    if (*slot == 0) {
        tl_assert(table.end < table.capacity);
        table.uses[table.end] = *use;
        return *slot = table.end++;
    }
    Use *equal = &table.uses[*slot];
    equal->accesses += use->accesses;
    offsets_merge(&equal->offsets, &use->offsets);
    if (use->misses != NULL)
        merge_misses(use_misses(equal), use->misses);
    return *slot;
}

static UInt magnitude(const Use *use)
{
    const ULong weight = use->accesses + ACCESSES_PER_MISS * use_first_level_misses(use);
    return weight != 0 ? 64 - __builtin_clzll(weight) : 0;
}

static ContextId root_of(ContextId context)
{
    return tree_get(context_get(context)->tree)->root;
}

/* Its new id, or 0. */
static UseId carry_over(Use use, const Rebuild *how)
{
    use.probe->use = use.probe->earlier_use = &no_use;
    if (how->new_contexts != NULL)
        use.context = how->new_contexts[use.context];
    if (how->drops && context_is_of_thread(use.context, how->dropped_thread)) {
        if (use.misses != NULL)
            VG_(freeEltPA)(all_misses, use.misses);
        if (use.probe->block != 0)
            use.probe->context_count = 0;
        return 0;
    }
    if (how->least_magnitude > 0 && magnitude(&use) < how->least_magnitude) {
        use.probe = &remainder_probes[use.probe->writes];
        use.context = root_of(use.context);
        use.offsets = offsets_of(0, 0, 1);
    }
    return insert(&use);
}

static void rebuild(UseId capacity, const Rebuild *how)
{
    const Table old = table;
    UseId *new_ids = old.slots;
    table = new_table(capacity);
    new_ids[0] = 0;
    for (UseId id = 1; id < old.end; id++)
        new_ids[id] = carry_over(old.uses[id], how);
    for (ULong i = 0; i < data_cache.line_count; i++)
        data_cache.ways[i].owner = new_ids[data_cache.ways[i].owner];
    memory_release_pages(old.uses, storage_size(old.capacity));
}

void uses_fold(UInt limit)
{
    if (table.end <= limit)
        return;
    UInt population[MAGNITUDES] = {0};
    for (UseId id = 1; id < table.end; id++)
        population[magnitude(&table.uses[id])] += table.uses[id].probe->block != 0;
    UInt least = MAGNITUDES;
    for (UInt kept = 0; least > 0 && kept + population[least - 1] <= limit;)
        kept += population[--least];
    rebuild(table.capacity, &(Rebuild){.least_magnitude = least});
}

/* Remainders cannot be folded, so with very many objects the table grows after all. */
static void make_room(void)
{
    if (table.capacity >= FOLDING_CAPACITY) {
        many_contexts = MANY_CONTEXTS_IF_CROWDED;
        uses_fold(FOLDING_CAPACITY / 2);
    }
    if (table.end > table.capacity - table.capacity / 4)
        rebuild(2 * table.capacity, &(Rebuild){0});
}

static NEVER_INLINE UseId add(Probe *probe, DataObjectId object, ContextId context, ULong offset)
{
    if (probe->use->context != context && probe->context_count < MANY_CONTEXTS)
        probe->context_count++;
    if (table.end == table.capacity)
        make_room();
    /* A stride of 1 from 0 takes any offset on the fast path. */
    return insert(&(Use){.object = object,
                         .context = context,
                         .probe = probe,
                         .offsets = data_object_has_offsets(object) ? offsets_of(offset, offset, 0)
                                                                    : offsets_of(0, 0, 1)});
}

Use *use_for(Probe *probe, DataObjectId object, ContextId context, ULong offset)
{
    Use *use = probe->earlier_use;
    if (use->object != object || use->context != context) {
        UseId id = *find_slot(probe, object, context);
        if (UNLIKELY(id == 0))
            id = add(probe, object, context, offset);
        use = &table.uses[id];
    }
    probe->earlier_use = probe->use;
    return probe->use = use;
}

Use *use_remainder(DataObjectId object, ContextId context, Bool writes)
{
    return use_for(&remainder_probes[writes], object, root_of(context), 0);
}

void uses_settle_line(UseId owner, ULong used_bytes_mask)
{
    if (owner != 0)
        table.uses[owner].misses->used += bit_count(used_bytes_mask);
}

void uses_settle_cache(void)
{
    for (Way *way = data_cache.ways; way < data_cache.ways + data_cache.line_count; way++) {
        uses_settle_line(way->owner, way->used);
        way->owner = 0;
    }
}

void uses_follow_contexts(const ContextId *new_ids)
{
    rebuild(table.capacity, &(Rebuild){.new_contexts = new_ids});
}

void uses_zero(UInt thread)
{
    rebuild(thread == 0 ? FIRST_CAPACITY : table.capacity,
            &(Rebuild){.drops = True, .dropped_thread = thread});
}
