#include "model/counts/call_keys.h"

#include "base/memory.h"

typedef struct {
    VgHashNode node;
    CallSite site;
    CallKey key;
} Entry;

static VgHashTable *table;
static XArray *sites; /* by key, from MAX_FUNCTIONS */

static Word differ(const void *a, const void *b)
{
    return VG_(memcmp)(&((const Entry *)a)->site, &((const Entry *)b)->site, sizeof(CallSite));
}

CallKey call_key(const Function *caller, SourceId source, UInt callee)
{
    if (source == 0)
        return callee;
    if (table == NULL) {
        table = VG_(HT_construct)("cgprof.call_keys");
        sites = array_new(sizeof(CallSite));
    }
    Entry wanted = {.site = {caller, callee, source}};
    wanted.node.key = hash_bytes(0, &wanted.site, sizeof wanted.site);
    Entry *entry = VG_(HT_gen_lookup)(table, &wanted, differ);
    if (entry == NULL) {
        entry = memory_permanent(sizeof *entry);
        *entry = wanted;
        entry->key = MAX_FUNCTIONS + VG_(addToXA)(sites, &wanted.site);
        tl_assert2(entry->key < 1U << CALL_KEY_BITS, "too much code: too many calling lines");
        VG_(HT_add_node)(table, entry);
    }
    return entry->key;
}

CallSite call_site_of(CallKey key)
{
    return key < MAX_FUNCTIONS ? (CallSite){.callee = key}
                               : ARRAY_AT(CallSite, sites, key - MAX_FUNCTIONS);
}
