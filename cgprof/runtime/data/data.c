#include "runtime/data/data.h"

#include "arch.h"
#include "base/memory.h"
#include "runtime/data/observer.h"
#include "runtime/data/sharing.h"
#include "runtime/data/uses.h"
#include "runtime/data/windows.h"
#include "runtime/state/parts.h"

static DataObjectId allocator;

static void on_kernel_read(CorePart part, ThreadId tid, const HChar *what, Addr start, SizeT size)
{
    (void)tid, (void)what;
    if (part == Vg_CoreSysCall)
        observer_note_kernel((Range){start, start + size}, True);
}

static void on_kernel_read_string(CorePart part, ThreadId tid, const HChar *what, Addr start)
{
    SizeT size = 0;
    for (const HChar *byte; (byte = client_readable(start + size, 1)) != NULL;) {
        size++;
        if (*byte == '\0')
            break;
    }
    on_kernel_read(part, tid, what, start, size);
}

static void on_kernel_write(CorePart part, ThreadId tid, Addr start, SizeT size)
{
    (void)tid;
    if (part == Vg_CoreSysCall)
        observer_note_kernel((Range){start, start + size}, False);
}

static void zero(UInt thread, Bool was_written)
{
    uses_zero(thread);
    data_objects_zero(thread);
    sharing_zero(thread);
    if (!was_written)
        layout_disown_blocks();
}

void data_init(void)
{
    if (!options.data)
        return;
    data_objects_init();
    pages_init();
    layout_init();
    uses_init();
    sharing_init();
    allocator = data_object_named(CGPROF_DATA_ALLOCATOR);
    parts_also_zero(zero);
    VG_(track_pre_mem_read)(on_kernel_read);
    VG_(track_pre_mem_read_asciiz)(on_kernel_read_string);
    VG_(track_post_mem_write)(on_kernel_write);
}

void data_empty_cache(void)
{
    if (!options.data)
        return;
    uses_settle_cache();
    residency_empty(&data_cache);
    VG_(memset)(windows, 0, sizeof windows);
}

void data_follow_contexts(const ContextId *new_ids)
{
    if (!options.data)
        return;
    uses_follow_contexts(new_ids);
    sharing_follow_contexts(new_ids);
}

void data_on_unmap(Range range)
{
    if (options.data)
        layout_forget(range);
}

void data_on_allocator_memory(Range range)
{
    if (options.data)
        layout_set_background(range, allocator);
}

void data_on_thread_create(UInt parent, UInt thread)
{
    if (options.data)
        sharing_on_create(parent, thread);
}

/* For a stack from malloc, the core's bounds take in all the heap below it. */
void data_on_thread_start(ThreadId tid, UInt thread)
{
    if (!options.data || layout_background_at(VG_(get_SP)(tid)) == allocator)
        return;
    const Addr end = VG_(thread_get_stack_max)(tid) + 1;
    layout_set_background((Range){end - VG_(thread_get_stack_size)(tid), end},
                          data_object_of_stack(thread));
}

void data_on_thread_exit(ThreadId tid, UInt thread)
{
    if (options.data)
        sharing_on_exit(thread, page_at(arch_thread_descriptor(tid)));
}

void data_on_fork_child(void)
{
    if (options.data)
        sharing_on_fork_child();
}

void data_on_exit(void)
{
    data_end_block(0, ~0ULL, BLOCK_FREED);
}
