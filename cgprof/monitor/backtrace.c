#include "monitor/backtrace.h"

#include "model/code/sources.h"
#include "runtime/process/threads.h"

enum {
    MAX_FRAMES = 200
};

static void print_frame(UInt depth, const HChar *function, const HChar *mark, const Source *source,
                        const Object *object)
{
    VG_(gdb_printf)("  #%-3u %s%s  ", depth, function, mark);
    if (source->line != 0)
        VG_(gdb_printf)("(%s:%u)\n", source->file->text, source->line);
    else
        VG_(gdb_printf)("(%s)\n", object->path->text);
}

/* The calls that were inlined at the address come first, and share its depth. */
static void print_address(UInt depth, DiEpoch epoch, Addr address, void *unused)
{
    (void)unused;
    const Mapping *mapping = mapping_at(address);
    const Source *source = source_get(source_at(mapping, address));
    for (; source->inlined != NULL; source = source_get(source->call))
        print_frame(depth, source->inlined->text, " [inlined]", source, mapping->object);
    HChar offset[sizeof "0xffffffffffffffff"];
    const HChar *function;
    if (!VG_(get_fnname)(epoch, address, &function)) {
        VG_(sprintf)(offset, "0x%lx", address - mapping->image.bias);
        function = offset;
    }
    print_frame(depth, function, "", source, mapping->object);
}

static void print_thread(ThreadId tid)
{
    const Thread *thread = thread_get(threads_number_of(tid));
    const HChar *name = thread->name->text;
    VG_(gdb_printf)("Thread %u%s%s\n", thread->number, name[0] != '\0' ? ": " : "", name);
    Addr addresses[MAX_FRAMES];
    const UInt count = VG_(get_StackTrace)(tid, addresses, MAX_FRAMES, NULL, NULL, 0);
    VG_(apply_StackTrace)(print_address, NULL, VG_(current_DiEpoch)(), addresses, count);
    if (count == MAX_FRAMES)
        VG_(gdb_printf)("  (only the innermost %d frames were read)\n", MAX_FRAMES);
}

void backtrace_print(void)
{
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++) {
        if (threads_is_alive(tid))
            print_thread(tid);
    }
}
