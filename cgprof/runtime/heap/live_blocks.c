#include "runtime/heap/live_blocks.h"

#include "base/memory.h"

enum {
    ZONE_BITS = 20,
    FIRST_CAPACITY = 2,
    RECENT_ZONES = 64
};

/* 20 bytes, and so at most 50 for each live block in a table that has just grown. */
typedef struct __attribute__((packed, aligned(4))) {
    ULong key : ZONE_BITS + 1;   /* the offset in the zone, plus one; 0 in an empty entry */
    ULong size : 63 - ZONE_BITS; /* more than Valgrind lets a program map */
    ULong birth;
    UInt site;
} Entry;

/* Open addressing with linear probing, at most four fifths full. */
typedef struct {
    VgHashNode node; /* the key is address >> ZONE_BITS */
    Entry *entries;
    UInt mask, count;
} Zone;

static VgHashTable *zones;
static Zone *recent[RECENT_ZONES];
static WordFM *in_order; /* each start, as key and value; NULL until it is needed */

static NEVER_INLINE Zone *find_zone(UWord number)
{
    if (zones == NULL)
        zones = VG_(HT_construct)("cgprof.zones");
    Zone *zone = VG_(HT_lookup)(zones, number);
    if (zone == NULL) {
        zone = memory_permanent(sizeof *zone);
        *zone = (Zone){
            {NULL, number}, memory_new(FIRST_CAPACITY * sizeof(Entry)), FIRST_CAPACITY - 1, 0};
        VG_(HT_add_node)(zones, zone);
    }
    return recent[number % RECENT_ZONES] = zone;
}

static inline Zone *zone_of(Addr address)
{
    const UWord number = address >> ZONE_BITS;
    Zone *zone = recent[number % RECENT_ZONES];
    return zone != NULL && zone->node.key == number ? zone : find_zone(number);
}

static inline UInt key_of(Addr address)
{
    return (address & ((1 << ZONE_BITS) - 1)) + 1;
}

/* The blocks of 256 bytes stay side by side, so a program's locality is the table's too. */
static inline UInt home_of(const Zone *zone, UInt key)
{
    return (((key >> 8) * 0x9e3779b1U >> 14) + (key >> 5) % 8) & zone->mask;
}

/* The entry with this key, or the empty one where it belongs. */
static inline Entry *find(const Zone *zone, UInt key)
{
    UInt index = home_of(zone, key);
    while (zone->entries[index].key != key && zone->entries[index].key != 0)
        index = (index + 1) & zone->mask;
    return &zone->entries[index];
}

static NEVER_INLINE void resize(Zone *zone, UInt capacity)
{
    Entry *old = zone->entries;
    const UInt old_capacity = zone->mask + 1;
    zone->entries = memory_new(capacity * sizeof *old);
    zone->mask = capacity - 1;
    for (UInt i = 0; i < old_capacity; i++) {
        if (old[i].key != 0)
            *find(zone, old[i].key) = old[i];
    }
    VG_(free)(old);
}

static inline HeapBlock block_in(const Entry *entry)
{
    return (HeapBlock){entry->size, entry->birth, entry->site};
}

Bool live_blocks_add(Addr address, const HeapBlock *block, HeapBlock *replaced)
{
    Zone *zone = zone_of(address);
    if (UNLIKELY(5 * (zone->count + 1) > 4 * (zone->mask + 1)))
        resize(zone, 2 * (zone->mask + 1));
    Entry *entry = find(zone, key_of(address));
    const Bool replaces = entry->key != 0;
    if (replaces)
        *replaced = block_in(entry);
    zone->count += !replaces;
    if (UNLIKELY(in_order != NULL))
        VG_(addToFM)(in_order, address, address);
    *entry = (Entry){key_of(address), block->size, block->birth, block->site};
    return replaces;
}

/* Moves later entries of the same probe run back, so that no search stops early. */
static void close_gap(Zone *zone, UInt gap)
{
    for (UInt index = (gap + 1) & zone->mask; zone->entries[index].key != 0;
         index = (index + 1) & zone->mask) {
        const UInt from_home = (index - home_of(zone, zone->entries[index].key)) & zone->mask;
        if (from_home >= ((index - gap) & zone->mask)) {
            zone->entries[gap] = zone->entries[index];
            gap = index;
        }
    }
    zone->entries[gap].key = 0;
}

Bool live_blocks_take(Addr address, HeapBlock *block)
{
    Zone *zone = zone_of(address);
    const Entry *entry = find(zone, key_of(address));
    if (entry->key == 0)
        return False;
    *block = block_in(entry);
    close_gap(zone, entry - zone->entries);
    zone->count--;
    if (UNLIKELY(in_order != NULL))
        VG_(delFromFM)(in_order, NULL, NULL, address);
    return True;
}

static void sort_blocks(void)
{
    in_order = VG_(newFM)(VG_(malloc), "cgprof.zones", VG_(free), NULL);
    if (zones == NULL)
        return;
    VG_(HT_ResetIter)(zones);
    for (const Zone *zone; (zone = VG_(HT_Next)(zones)) != NULL;) {
        for (UInt i = 0; i <= zone->mask; i++) {
            const Addr address = (zone->node.key << ZONE_BITS) + zone->entries[i].key - 1;
            if (zone->entries[i].key != 0)
                VG_(addToFM)(in_order, address, address);
        }
    }
}

Bool live_blocks_find_before(Addr address, Addr *start, HeapBlock *block)
{
    if (in_order == NULL)
        sort_blocks();
    *start = (Addr)map_floor(in_order, address);
    if (*start != 0)
        *block = block_in(find(zone_of(*start), key_of(*start)));
    return *start != 0;
}
