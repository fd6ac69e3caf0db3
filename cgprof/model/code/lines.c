#include "model/code/lines.h"

#include "base/memory.h"
#include "base/wraps.h"
#include "model/code/inlines.h"
#include "model/code/line_table.h"
#include "model/code/old_dwarf.h"

enum {
    TABLE_VERSION = 1,
    MANY_LINES = 8 << 20,       /* bytes of .debug_line, which take the core a third of a second */
    MAX_CACHED_IMAGE = 32 << 20 /* making a table takes a look-up for each byte */
};

/* A system library that has lines. Lives to the end of the run. */
typedef struct Library {
    struct Library *next;
    const Name *build_id;
    const LineTable *table; /* or NULL, and the core has the lines */
    HChar *path;            /* where the table belongs, until that has been tried */
} Library;

static HChar *folder; /* or NULL */
static Library *libraries;

void lines_init(void)
{
    const HChar *caches = VG_(getenv)("XDG_CACHE_HOME"), *home = VG_(getenv)("HOME");
    if (caches != NULL && caches[0] == '/')
        folder = memory_format("%s/cgprof/lines", caches);
    /* A home that does not exist, such as that of --deterministic=yes, must not be made. */
    else if (home != NULL && home[0] == '/' && VG_(access)(home, False, False, True) == 0)
        folder = memory_format("%s/.cache/cgprof/lines", home);
}

static Library *library_with(const Name *build_id)
{
    Library *library = libraries;
    while (library != NULL && library->build_id != build_id)
        library = library->next;
    return library;
}

static Library *add_library(const Name *build_id, ULong dwarf_size)
{
    Library *library = memory_permanent(sizeof *library);
    *library = (Library){libraries, build_id, NULL,
                         memory_format("%s/%s-%llu-" CGPROF_VALGRIND_VERSION "-%d", folder,
                                       build_id->text, dwarf_size, TABLE_VERSION)};
    const Int descriptor = VG_(fd_open)(library->path, VKI_O_RDONLY, 0);
    if (descriptor >= 0) {
        library->table = line_table_read(descriptor);
        VG_(close)(descriptor);
    }
    return libraries = library;
}

static Bool has_table(const DebugInfo *info, ULong dwarf_size)
{
    ElfImage image;
    if (folder == NULL || !is_in_system_folder(VG_(DebugInfo_get_filename)(info)) ||
        !elf_image_find(VG_(DebugInfo_get_text_avma)(info), &image) || image.build_id[0] == '\0' ||
        image.whole.end - image.bias > MAX_CACHED_IMAGE)
        return False;
    const Name *build_id = name_intern(image.build_id);
    const Library *known = library_with(build_id);
    return (known != NULL ? known : add_library(build_id, dwarf_size))->table != NULL;
}

/* The helper might not find a separate debug file where the core has. */
static Bool is_left_to_helper(const DebugInfo *info, ULong dwarf_size)
{
    ElfImage image;
    return dwarf_size >= MANY_LINES && elf_image_find(VG_(DebugInfo_get_text_avma)(info), &image) &&
           image.has_debug_info && inlines_take_over_lines(VG_(DebugInfo_get_filename)(info));
}

void __wrap_vgModuleLocal_read_debuginfo_dwarf3(DebugInfo *info, DebugSlice units, DebugSlice types,
                                                DebugSlice abbreviations, DebugSlice lines,
                                                DebugSlice strings, DebugSlice other_strings,
                                                DebugSlice line_strings)
{
    wraps_note_reached(WRAP_READ_LINES);
    if (is_left_to_helper(info, lines.size) || has_table(info, lines.size))
        return;
    (VALGRIND_MISREADS_DWARF_5 ? old_dwarf_read_lines : __real_vgModuleLocal_read_debuginfo_dwarf3)(
        info, units, types, abbreviations, lines, strings, other_strings, line_strings);
}

static void make_folders_for(HChar *path)
{
    for (HChar *slash = path; (slash = VG_(strchr)(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        valgrind_syscall(__NR_mkdirat, VKI_AT_FDCWD, (UWord)path, VKI_S_IRWXU);
    }
}

/* Past such a limit the program would get SIGXFSZ. */
static Bool file_size_is_limited(void)
{
    struct vki_rlimit limit;
    return VG_(getrlimit)(VALGRIND_RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur != ~0UL;
}

static void save_table(Library *library, const ElfImage *image)
{
    if (file_size_is_limited())
        return;
    make_folders_for(library->path);
    HChar *temporary = memory_format("%s.%d", library->path, VG_(getpid)());
    const Int descriptor = VG_(fd_open)(temporary, VKI_O_WRONLY | VKI_O_CREAT | VKI_O_EXCL, 0644);
    if (descriptor >= 0) {
        library->table = line_table_make(image);
        const Bool is_whole = line_table_write(library->table, descriptor);
        VG_(close)(descriptor);
        if (!is_whole || VG_(rename)(temporary, library->path) != 0)
            VG_(unlink)(temporary);
    }
    VG_(free)(temporary);
}

const Name *line_at(const Mapping *mapping, Addr address, UInt *line)
{
    if (mapping->debug_info == NULL)
        return NULL;
    Library *library =
        mapping->object->is_in_system_folder ? library_with(mapping->object->build_id) : NULL;
    if (library != NULL && library->table == NULL && library->path != NULL) {
        save_table(library, &mapping->image);
        VG_(free)(library->path);
        library->path = NULL;
    }
    return library != NULL && library->table != NULL
               ? line_table_find(library->table, address - mapping->image.bias, line)
               : line_from_core(address, line);
}
