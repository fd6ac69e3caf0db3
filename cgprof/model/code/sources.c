#include "model/code/sources.h"

#include "base/memory.h"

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
    const Entry wanted = {.node.key = hash_bytes(0, &source, sizeof source), .source = source};
    Entry *entry = VG_(HT_gen_lookup)(table, &wanted, differ);
    if (entry == NULL) {
        entry = memory_permanent(sizeof *entry);
        *entry = wanted;
        entry->id = VG_(addToXA)(entries, &entry);
        VG_(HT_add_node)(table, entry);
    }
    return entry->id;
}

void sources_init(void)
{
    table = VG_(HT_construct)("cgprof.sources");
    entries = array_new(sizeof(Entry *));
    intern((Source){.file = name_unknown()});
}

static const Name *join_path(const HChar *folder, const HChar *file)
{
    if (folder[0] == '\0' || file[0] == '/')
        return name_intern(file);
    HChar path[VG_(strlen)(folder) + VG_(strlen)(file) + 2];
    VG_(strcat)(VG_(strcat)(VG_(strcpy)(path, folder), "/"), file);
    return name_intern(path);
}

/* Copies out the unescaped text of <tag>, or nothing. VG_(strstr) takes several times as long. */
static void read_element(const HChar *xml, const HChar *tag, HChar *text)
{
    const SizeT length = VG_(strlen)(tag);
    const HChar *next = VG_(strchr)(xml, '<');
    while (next != NULL && !VG_STREQN(length, next, tag))
        next = VG_(strchr)(next + 1, '<');
    for (next = next != NULL ? next + length : "<"; *next != '<'; next++) {
        if (*next == '&') {
            *text++ = (HChar)(next[1] == 'l' ? '<' : next[1] == 'g' ? '>' : '&');
            next = VG_(strchr)(next, ';');
        } else {
            *text++ = *next;
        }
    }
    *text = '\0';
}

/* The core tells of an inlined call only as a line of a stack trace. Its XML form is unambiguous.
 */
static Source describe_level(Addr address, const InlIPCursor *cursor)
{
    const Bool xml = VG_(clo_xml), demangle = VG_(clo_demangle);
    VG_(clo_xml) = True;
    VG_(clo_demangle) = False;
    const HChar *frame = VG_(describe_IP)(VG_(current_DiEpoch)(), address, cursor);
    VG_(clo_xml) = xml;
    VG_(clo_demangle) = demangle;

    HChar folder[VG_(strlen)(frame) + 1], text[sizeof folder];
    Source source = {0};
    read_element(frame, "<dir>", folder);
    read_element(frame, "<file>", text);
    source.file = text[0] != '\0' ? join_path(folder, text) : name_unknown();
    read_element(frame, "<line>", text);
    source.line = VG_(strtoull10)(text, NULL);
    read_element(frame, "<fn>", text);
    source.inlined = name_intern(text);
    return source;
}

static SourceId intern_inline_chain(Addr address, InlIPCursor *cursor)
{
    XArray *levels = array_new(sizeof(Source));
    do {
        const Source level = describe_level(address, cursor);
        VG_(addToXA)(levels, &level);
    } while (VG_(next_IIPC)(cursor));

    const Word outermost = VG_(sizeXA)(levels) - 1;
    ARRAY_AT(Source, levels, outermost).inlined = NULL;
    SourceId id = 0;
    for (Word i = outermost; i >= 0; i--) {
        ARRAY_AT(Source, levels, i).call = id;
        id = intern(ARRAY_AT(Source, levels, i));
    }
    VG_(deleteXA)(levels);
    return id;
}

static InlIPCursor *open_inline_chain(Addr address)
{
    const Bool reading = VG_(clo_read_inline_info);
    VG_(clo_read_inline_info) = True;
    InlIPCursor *cursor = VG_(new_IIPC)(VG_(current_DiEpoch)(), address);
    VG_(clo_read_inline_info) = reading;
    return cursor;
}

SourceId source_at(const Mapping *mapping, Addr address)
{
    const HChar *file, *folder;
    UInt line;
    if (mapping->debug_info == NULL ||
        !VG_(get_filename_linenum)(VG_(current_DiEpoch)(), address, &file, &folder, &line))
        return 0;
    InlIPCursor *cursor = open_inline_chain(address);
    if (cursor == NULL)
        return intern((Source){.file = join_path(folder, file), .line = line});
    const SourceId id = intern_inline_chain(address, cursor);
    VG_(delete_IIPC)(cursor);
    return id;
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
