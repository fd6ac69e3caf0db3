#include "determinism/pins/memory_map.h"

#include "base/memory.h"
#include "determinism/base/shared_memory.h"

enum {
    MAIN_THREAD = 1,
    PROGRAM_SEGMENTS = SkAnonC | SkFileC | SkShmC
};

typedef struct {
    HChar program[VKI_PATH_MAX], folder[VKI_PATH_MAX];
} Paths;

static void read_link(const HChar *link, HChar target[static VKI_PATH_MAX])
{
    const SSizeT length = VG_(readlink)(link, target, VKI_PATH_MAX - 1);
    target[VG_MAX(length, 0)] = '\0';
}

/* The shortened paths can still be opened. */
static void describe_name(XArray *text, const NSegment *segment, const Paths *paths)
{
    const HChar *file = segment->kind == SkFileC ? VG_(am_get_filename)(segment) : NULL;
    const Addr stack = VG_(thread_get_stack_max)(MAIN_THREAD);
    const SizeT length = VG_(strlen)(paths->folder);
    if (segment->start <= stack && stack <= segment->end)
        VG_(xaprintf)(text, " [stack]");
    else if (segment->kind == SkAnonC && segment->isCH)
        VG_(xaprintf)(text, " [heap]");
    else if (file != NULL && VG_STREQ(file, paths->program))
        VG_(xaprintf)(text, " /proc/self/exe");
    else if (file != NULL && length > 1 && VG_STREQN(length, file, paths->folder) &&
             file[length] == '/')
        VG_(xaprintf)(text, " /proc/self/cwd%s", file + length);
    else if (file != NULL)
        VG_(xaprintf)(text, " %s", file);
}

static Bool is_same_file(const NSegment *a, const NSegment *b)
{
    return a->dev == b->dev && a->ino == b->ino;
}

/* Readers tell files apart by the inode, so each gets the number of its first segment. */
static Int inode_of(const NSegment *segment, const Addr *starts)
{
    for (Int i = 0; segment->kind == SkFileC; i++) {
        const NSegment *other = VG_(am_find_nsegment)(starts[i]);
        if (other->kind == SkFileC && is_same_file(other, segment))
            return i + 1;
    }
    return 0;
}

void memory_map_describe(XArray *text)
{
    static Paths paths;
    HChar *program = memory_format("/proc/self/fd/%d", VG_(cl_exec_fd));
    read_link(program, paths.program);
    VG_(free)(program);
    read_link("/proc/self/cwd", paths.folder);

    Addr first;
    const Int count = -VG_(am_get_segment_starts)(PROGRAM_SEGMENTS, &first, 1);
    tl_assert(count > 1); /* there are code and a stack */
    Addr *starts = memory_new(count * sizeof *starts);
    VG_(am_get_segment_starts)(PROGRAM_SEGMENTS, starts, count);
    for (Int i = 0; i < count; i++) {
        const NSegment *segment = VG_(am_find_nsegment)(starts[i]);
        /* The core lends the program a page of the tool's code. */
        if (segment->kind == SkFileC &&
            is_same_file(segment, VG_(am_find_nsegment)((Addr)inode_of)))
            continue;
        const Int inode = inode_of(segment, starts);
        VG_(xaprintf)
        (text, "%08lx-%08lx %c%c%c%c %08llx 00:0%d %d", segment->start, segment->end + 1,
         segment->hasR ? 'r' : '-', segment->hasW ? 'w' : '-', segment->hasX ? 'x' : '-',
         shared_memory_is_at(segment->start) ? 's' : 'p', inode != 0 ? (ULong)segment->offset : 0,
         inode != 0, inode);
        describe_name(text, segment, &paths);
        VG_(xaprintf)(text, "\n");
    }
    VG_(free)(starts);
}
