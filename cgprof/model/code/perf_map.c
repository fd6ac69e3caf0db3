#include "model/code/perf_map.h"

#include "base/memory.h"

enum {
    CHUNK_SIZE = 1 << 16 /* and so the longest line */
};

static WordFM *entries; /* by start */
static Range replaced;
static Off64T read_so_far;
static Long start_time;

/* The child's map is a file of its own, and it keeps its parent's code. */
static void start_process(ThreadId unused)
{
    (void)unused;
    struct vki_timespec now;
    VG_(clock_gettime)(&now, VKI_CLOCK_REALTIME);
    start_time = now.tv_sec - 1; /* a file's time is coarser */
    read_so_far = 0;
}

void perf_map_init(void)
{
    entries = VG_(newFM)(VG_(malloc), "cgprof.perf_map", VG_(free), NULL);
    start_process(VG_INVALID_THREADID);
    VG_(atfork)(NULL, NULL, start_process);
}

static void add_line(HChar *line)
{
    HChar *rest;
    const Addr start = VG_(strtoull16)(line, &rest);
    const Range range = {start, start + VG_(strtoull16)(rest, &rest)};
    if (range.end <= range.start || *rest != ' ' || rest[1] == '\0')
        return;
    rest[VG_(strcspn)(rest, "\r")] = '\0';
    const Name *name = name_intern(rest + 1);
    for (PerfMapEntry *old;
         (old = map_floor(entries, range.end - 1)) != NULL && old->range.end > start;) {
        if (old->range.start == start && old->range.end == range.end && old->name == name)
            return;
        if (old->function != NULL)
            replaced = (Range){replaced.end != 0 ? VG_MIN(replaced.start, old->range.start)
                                                 : old->range.start,
                               VG_MAX(replaced.end, old->range.end)};
        VG_(delFromFM)(entries, NULL, NULL, old->range.start);
        VG_(free)(old);
    }
    PerfMapEntry *entry = memory_new(sizeof *entry);
    *entry = (PerfMapEntry){range, name, NULL};
    VG_(addToFM)(entries, start, (UWord)entry);
}

/* Returns how many bytes to pass over: none if the last line has yet to be finished. */
static Int add_lines(HChar *text, Int size)
{
    Int line = 0;
    for (Int i = 0; i < size; i++) {
        if (text[i] == '\n') {
            text[i] = '\0';
            add_line(text + line);
            line = i + 1;
        }
    }
    return line == 0 && size == CHUNK_SIZE ? size : line;
}

/* An earlier process of the same id may have left a map, and anybody can write in that folder. */
static void catch_up(void)
{
    static HChar chunk[CHUNK_SIZE];
    HChar path[sizeof "/tmp/perf-2147483647.map"];
    struct vg_stat status;
    VG_(sprintf)(path, "/tmp/perf-%d.map", VG_(getpid)());
    if (sr_isError(VG_(stat)(path, &status)) || status.size <= read_so_far ||
        !VKI_S_ISREG(status.mode) || (Long)status.mtime < start_time ||
        (Int)status.uid != VG_(geteuid)())
        return;
    const Int fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    if (fd < 0)
        return;
    Int passed;
    do {
        VG_(lseek)(fd, read_so_far, VKI_SEEK_SET);
        passed = add_lines(chunk, VG_(read)(fd, chunk, sizeof chunk));
        read_so_far += passed;
    } while (passed > 0);
    VG_(close)(fd);
}

Range perf_map_take_replaced(void)
{
    const Range range = replaced;
    replaced = (Range){0};
    return range;
}

PerfMapEntry *perf_map_find(Addr address)
{
    catch_up();
    PerfMapEntry *entry = map_floor(entries, address);
    return entry != NULL && range_holds(entry->range, address) ? entry : NULL;
}
