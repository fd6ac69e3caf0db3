#include "runtime/calls/returns.h"

#include "options/options.h"
#include "runtime/calls/calls.h"
#include "runtime/calls/entry.h"
#include "runtime/heap/heap.h"

#define UNUSUAL_FRAME (FRAME_TAIL | FRAME_RULED | FRAME_ALLOCATOR | FRAME_IN_INLINED_REGION)

ALWAYS_INLINE Bool ends_call(const Frame *frame, const Guest *guest, Addr target)
{
    return arch_sp_of_caller(frame->sp) == arch_sp(&guest->registers) &&
           frame->edge->return_address == target;
}

static NEVER_INLINE void return_elsewhere(Block *block, Addr target)
{
    const Addr sp = arch_sp(&live->registers);
    Edge *edge = calls_edge_to(site_ending(block), target);
    if (function_is_skipped_stub(edge->callee)) { /* a retpoline */
        while (running.top->sp < sp)
            entry_leave(False);
        live->calling = edge->site;
    } else {
        calls_jump_slowly(edge, sp, 0, ARRIVAL_RETURN);
    }
}

/* For a chain of tail calls, or a frame that the heap or an option acts on. */
ALWAYS_INLINE void return_unusually(Guest *guest, Block *block, Addr target, UInt clocks)
{
    live = guest;
    const Frame *called = frame_of_call(running.top);
    if (UNLIKELY(!ends_call(called, guest, target)) &&
        !stacks_accept_return(called, target, arch_sp(&guest->registers))) {
        return_elsewhere(block, target);
        return;
    }
    for (Word count = running.top - called; count >= 0; count--) {
        const UInt flags = running.top->flags;
        if (UNLIKELY(flags & (FRAME_RULED | FRAME_IN_INLINED_REGION))) {
            entry_leave(True);
            continue;
        }
        frames_pop(guest, clocks);
        if (flags & FRAME_ALLOCATOR)
            heap_leave(True);
    }
}

#define DEFINE_HELPER(name, clocks)                                                                \
    static NEVER_INLINE void name##_unusually(Guest *guest, Block *block, Addr target)             \
    {                                                                                              \
        return_unusually(guest, block, target, clocks);                                            \
    }                                                                                              \
    static void name(Guest *guest, Block *block, Addr target)                                      \
    {                                                                                              \
        if (UNLIKELY(running.top->flags & UNUSUAL_FRAME) ||                                        \
            UNLIKELY(!ends_call(running.top, guest, target)))                                      \
            name##_unusually(guest, block, target);                                                \
        else                                                                                       \
            frames_pop(guest, clocks);                                                             \
    }

DEFINE_HELPER(one_clock_return, 1)
DEFINE_HELPER(all_clocks_return, CLOCK_COUNT)

ReturnHelper *returns_helper(void)
{
    return options.cache_sim ? all_clocks_return : one_clock_return;
}
