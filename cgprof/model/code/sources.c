#include "model/code/sources.h"

#include "base/memory.h"
#include "model/code/inlines.h"
#include "model/code/lines.h"

typedef struct {
    VgHashNode node;
    Source source;
    SourceId id;
} Entry;

static VgHashTable *table;
static XArray *entries; /* by id */

static Word differ(const void *a, const void *b)
{
    return VG_(memcmp)(&((const Entry *)a)->source, &((const Entry *)b)->source, sizeof(Source));
}

static SourceId intern(Source source)
{
    static const Entry *latest; /* neighbouring instructions mostly share it */
    Entry wanted = {.source = source};
    if (latest != NULL && differ(latest, &wanted) == 0)
        return latest->id;
    wanted.node.key = hash_bytes(0, &source, sizeof source);
    Entry *entry = VG_(HT_gen_lookup)(table, &wanted, differ);
    if (entry == NULL) {
        entry = memory_permanent(sizeof *entry);
        *entry = wanted;
        entry->id = VG_(addToXA)(entries, &entry);
        VG_(HT_add_node)(table, entry);
    }
    latest = entry;
    return entry->id;
}

void sources_init(void)
{
    table = VG_(HT_construct)("cgprof.sources");
    entries = array_new(sizeof(Entry *));
    intern((Source){.file = name_unknown()});
    lines_init();
    inlines_init();
}

/* The position in a call, or in the real function for NULL. The call must have its source. */
static SourceId intern_within(const InlinedCall *call, const Name *file, UInt line)
{
    return intern(call != NULL ? (Source){file, call->function, call->source, line}
                               : (Source){.file = file, .line = line});
}

/* From the outermost that lacks one. */
static void give_sources(InlinedCall *innermost)
{
    while (innermost != NULL && innermost->source == 0) {
        InlinedCall *call = innermost;
        while (call->outer != NULL && call->outer->source == 0)
            call = call->outer;
        /* Line 0 of an unknown file would be the unknown position. */
        call->source =
            intern_within(call->outer, call->file,
                          call->file == name_unknown() ? VG_MAX(call->line, 1) : call->line);
    }
}

/* The line is the core's wherever that has one, as in Valgrind's other tools. */
static const HChar *last_part(const Name *path)
{
    const HChar *slash = VG_(strrchr)(path->text, '/');
    return slash != NULL ? slash + 1 : path->text;
}

SourceId source_at(const Mapping *mapping, Addr address)
{
    UInt line;
    const Name *path = line_at(mapping, address, &line);
    const Bool has_line = path != NULL;
    if (!(has_line || mapping->image.has_debug_info) || !inlines_are_wanted(mapping->object))
        return has_line ? intern_within(NULL, path, line) : 0;
    const Stretch *stretch = inlines_at(mapping->object, address - mapping->image.bias);
    give_sources(stretch->call);
    /* The core joins neighbouring code that has the same line number in two files. Where it is
     * right, its spelling of the path is kept, which is also callgrind's. */
    if (stretch->file != NULL && !(has_line && VG_STREQ(last_part(path), last_part(stretch->file))))
        return intern_within(stretch->call, stretch->file, stretch->line);
    return has_line ? intern_within(stretch->call, path, line) : 0;
}

const Source *source_get(SourceId id)
{
    return &ARRAY_AT(const Entry *, entries, id)->source;
}

const Source *source_outermost(SourceId id)
{
    const Source *source = source_get(id);
    while (source->inlined != NULL)
        source = source_get(source->call);
    return source;
}
