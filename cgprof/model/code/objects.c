#include "model/code/objects.h"

#include "base/memory.h"

#include <elf.h>

static Object *objects;
static Addr entry_address; /* of the program, not of its loader */
static WordFM *mappings;   /* by the start of their code */

static Bool has_soname(const DebugInfo *info, const HChar *glob)
{
    return info != NULL && VG_(string_match)(glob, VG_(DebugInfo_get_soname)(info));
}

void objects_init(void)
{
    mappings = VG_(newFM)(VG_(malloc), "cgprof.mappings", VG_(free), NULL);
    for (const UWord *pair = VG_(client_auxv); pair[0] != AT_NULL; pair += 2) {
        if (pair[0] == AT_ENTRY)
            entry_address = pair[1];
    }
}

Bool is_in_system_folder(const HChar *path)
{
    return VG_(string_match)("/usr/lib*/*", path) || VG_(string_match)("/lib/*", path) ||
           VG_(string_match)("/lib64/*", path);
}

static const Object *intern_object(const HChar *path_text, const ElfImage *image,
                                   const DebugInfo *info)
{
    const Name *path = path_text != NULL ? name_intern(path_text) : name_unknown();
    const Name *build_id = name_intern(image->build_id);
    for (const Object *object = objects; object != NULL; object = object->next) {
        if (object->path == path && object->build_id == build_id)
            return object;
    }
    Object *object = memory_permanent(sizeof *object);
    *object = (Object){.next = objects,
                       .path = path,
                       .build_id = build_id,
                       .is_loader = has_soname(info, "ld-linux*.so*"),
                       .is_libc = has_soname(info, "libc.*"),
                       .is_in_system_folder = is_in_system_folder(path->text),
                       .is_executable = range_holds(image->whole, entry_address),
                       .has_rust_code = image->has_rust_code,
                       .is_stripped = !image->has_symbol_table,
                       .has_unread_symbols = image->has_symbol_table && info == NULL};
    objects = object;
    return object;
}

/* Since 3.22 the core puts off reading debug information until it is asked for a line, and then
 * replaces the object's symbols. */
static const DebugInfo *load_debug_info(Addr text)
{
    const DebugInfo *info = VG_(find_DebugInfo)(VG_(current_DiEpoch)(), text);
    UInt line;
    if (info != NULL)
        VG_(get_linenum)(VG_(current_DiEpoch)(), text, &line);
    return info;
}

/* With --keep-debuginfo=yes the list also has objects that are gone. */
static const DebugInfo *find_debug_info(const ElfImage *image, const HChar *path)
{
    const DebugInfo *info = NULL;
    while ((info = VG_(next_DebugInfo)(info)) != NULL) {
        if (VG_(DebugInfo_get_text_size)(info) == 0)
            continue;
        const Addr text = VG_(DebugInfo_get_text_avma)(info);
        /* Code can be in another segment than .text, as after BOLT. Another file can lie in a gap.
         */
        if (range_holds(image->whole, text) && VG_STREQ(VG_(DebugInfo_get_filename)(info), path))
            return load_debug_info(text);
    }
    return NULL;
}

static const Mapping *last_used;

const Mapping *mapping_at(Addr address)
{
    if (last_used != NULL && range_holds(last_used->image.code, address))
        return last_used;
    Mapping *mapping = map_floor(mappings, address);
    if (mapping != NULL && range_holds(mapping->image.code, address))
        return last_used = mapping;

    ElfImage image;
    if (!elf_image_find(address, &image)) {
        static Mapping generated_code;
        if (generated_code.object == NULL)
            generated_code.object = intern_object(NULL, &generated_code.image, NULL);
        return &generated_code;
    }
    const HChar *path = VG_(am_get_filename)(VG_(am_find_nsegment)(address));
    const DebugInfo *info = path != NULL ? find_debug_info(&image, path) : NULL;
    mapping = memory_new(sizeof *mapping);
    *mapping = (Mapping){intern_object(path, &image, info), info, image};
    VG_(addToFM)(mappings, image.code.start, (UWord)mapping);
    return last_used = mapping;
}

Bool mappings_forget(Range range)
{
    Bool any = False;
    Mapping *mapping;
    while ((mapping = map_floor(mappings, range.end - 1)) != NULL &&
           mapping->image.code.end > range.start) {
        VG_(delFromFM)(mappings, NULL, NULL, mapping->image.code.start);
        VG_(free)(mapping);
        last_used = NULL;
        any = True;
    }
    return any;
}

const Object *objects_first(void)
{
    return objects;
}

static Bool read_symbol(const DebugInfo *info, Int index, Symbol *symbol)
{
    SymbolAddresses addresses;
    UInt size;
    Bool is_text;
    VG_(DebugInfo_syms_getidx)
    (info, index, &addresses, &size, &symbol->name, &symbol->aliases, &is_text, NULL, NULL);
    symbol->object = info;
    symbol->range = (Range){addresses.main, addresses.main + size};
    return is_text;
}

/* The index of the first symbol that ends after the address, or their number. */
static Int first_symbol_after(const DebugInfo *info, Addr address)
{
    Int low = 0, high = VG_(DebugInfo_syms_howmany)(info);
    while (low < high) {
        const Int middle = low + (high - low) / 2;
        Symbol symbol;
        read_symbol(info, middle, &symbol);
        if (address < symbol.range.end)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

Bool mapping_symbol(const Mapping *mapping, Addr address, Symbol *symbol)
{
    const DebugInfo *info = mapping->debug_info;
    if (info == NULL)
        return False;
    const Int index = first_symbol_after(info, address);
    return index < VG_(DebugInfo_syms_howmany)(info) && read_symbol(info, index, symbol) &&
           range_holds(symbol->range, address);
}

/* With --keep-debuginfo=yes the list also has objects that are gone. */
static Bool is_loaded(const DebugInfo *info)
{
    return VG_(find_DebugInfo)(VG_(current_DiEpoch)(), VG_(DebugInfo_get_text_avma)(info)) == info;
}

void symbols_each_variable(Range range, void (*visit)(const Symbol *symbol, void *data), void *data)
{
    /* Looking an object up can reorder the list, so that comes after the walk. */
    const DebugInfo *candidates[4];
    UInt count = 0;
    Symbol first, last, symbol;
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info)) != NULL;) {
        if (VG_(DebugInfo_syms_howmany)(info) == 0 || count == COUNT_OF(candidates))
            continue;
        read_symbol(info, 0, &first);
        read_symbol(info, VG_(DebugInfo_syms_howmany)(info) - 1, &last);
        if (first.range.start < range.end && range.start < last.range.end)
            candidates[count++] = info;
    }
    while (count > 0) {
        const DebugInfo *info = candidates[--count];
        const Int end = is_loaded(info) ? VG_(DebugInfo_syms_howmany)(info) : 0;
        for (Int i = first_symbol_after(info, range.start); i < end; i++) {
            const Bool is_text = read_symbol(info, i, &symbol);
            if (symbol.range.start >= range.end)
                break;
            if (!is_text)
                visit(&symbol, data);
        }
    }
}

Bool symbols_any(const DebugInfo *object, Bool (*test)(const Symbol *symbol))
{
    Symbol symbol;
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info)) != NULL;) {
        const Int count = object == NULL || info == object ? VG_(DebugInfo_syms_howmany)(info) : 0;
        for (Int i = 0; i < count; i++) {
            if (read_symbol(info, i, &symbol) && client_readable(symbol.range.start, 1) != NULL &&
                test(&symbol))
                return True;
        }
    }
    return False;
}

Bool mapping_in_plt(const Mapping *mapping, Addr address)
{
    const DebugInfo *info = mapping->debug_info;
    return info != NULL &&
           address - VG_(DebugInfo_get_plt_avma)(info) < VG_(DebugInfo_get_plt_size)(info);
}
