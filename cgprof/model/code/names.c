#include "model/code/names.h"

#include "base/memory.h"
#include "cgprof_format.h"

static VgHashTable *table;
static UInt last_id;

static Word differ(const void *a, const void *b)
{
    return VG_(strcmp)(((const Name *)a)->text, ((const Name *)b)->text);
}

const Name *name_intern(const HChar *text)
{
    if (table == NULL)
        table = VG_(HT_construct)("cgprof.names");
    const SizeT length = VG_(strlen)(text);
    const Name wanted = {.node.key = hash_bytes(0, text, length), .text = text};
    Name *name = VG_(HT_gen_lookup)(table, &wanted, differ);
    if (name == NULL) {
        name = memory_permanent(sizeof *name + length + 1);
        *name = (Name){wanted.node, ++last_id, VG_(strcpy)((HChar *)(name + 1), text)};
        VG_(HT_add_node)(table, name);
    }
    return name;
}

const Name *name_unknown(void)
{
    static const Name *unknown;
    if (unknown == NULL)
        unknown = name_intern(CGPROF_UNKNOWN_NAME);
    return unknown;
}

UInt names_end(void)
{
    return last_id + 1;
}
