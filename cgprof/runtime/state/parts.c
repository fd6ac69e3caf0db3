#include "runtime/state/parts.h"

#include "model/counts/heap_sites.h"
#include "options/options.h"
#include "runtime/state/collection.h"

static PartWriter *write_part;
static void (*zero_more)(UInt thread, Bool was_written);
static ULong blocks_run, first_block, zeroed_at, reset_count;

void parts_init(PartWriter *writer)
{
    write_part = writer;
}

void parts_also_zero(void (*zero)(UInt thread, Bool was_written))
{
    zero_more = zero;
}

static UInt chosen_thread(Bool own_thread)
{
    return own_thread && options.separate_threads && current_thread != NULL ? current_thread->number
                                                                            : 0;
}

static void zero(UInt thread, Bool was_written)
{
    for (Bank *bank = banks_first(); bank != NULL; bank = bank->next) {
        if (thread == 0 || bank->thread == thread)
            bank_zero(bank);
    }
    reset_count++;
    contexts_zero(thread);
    zeroed_at = live->shared.clock[EVENT_IR];
    heap_sites_zero(thread, live->shared.clock[EVENT_IR]);
    if (zero_more != NULL)
        zero_more(thread, was_written);
}

static void reopen(void)
{
    edges_forget_moved_contexts();
    if (current_thread != NULL)
        collection_reopen();
}

void parts_write(PartKind kind, const HChar *trigger, Bool own_thread)
{
    const Part part = {kind, trigger, chosen_thread(own_thread), first_block, blocks_run};
    frames_close();
    write_part(&part);
    if (kind == PART_DUMP || (kind == PART_BEFORE_EXEC && options.combine_dumps)) {
        zero(part.thread, True);
        first_block = blocks_run;
    }
    if (kind != PART_LAST)
        reopen();
}

void parts_zero(Bool own_thread)
{
    frames_close();
    zero(chosen_thread(own_thread), False);
    reopen();
}

void parts_inspect(PartWriter *look)
{
    frames_close();
    look(&(Part){PART_SNAPSHOT, "Snapshot", 0, first_block, blocks_run});
    reopen();
}

ULong parts_reset_count(void)
{
    return reset_count;
}

ULong parts_zeroed_at(void)
{
    return zeroed_at;
}

void parts_note_progress(ULong blocks)
{
    /* The core's number leaves out every block that is reached by a jump ahead, or a return. */
    blocks_run = options.dump_every_bb > 0 ? live->shared.blocks : blocks;
    if (options.dump_every_bb > 0 && blocks_run - first_block >= options.dump_every_bb) {
        HChar trigger[sizeof "--dump-every-bb=18446744073709551615"];
        VG_(sprintf)(trigger, "--dump-every-bb=%llu", options.dump_every_bb);
        parts_write(PART_DUMP, trigger, False);
    }
}
