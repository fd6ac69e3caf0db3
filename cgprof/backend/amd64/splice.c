#include "backend/amd64/splice.h"

#include "backend/amd64/host/chaining.h"
#include "backend/amd64/host/clock_registers.h"
#include "backend/amd64/host/fault_points.h"
#include "backend/amd64/host/jump_targets.h"
#include "backend/amd64/placeholders.h"
#include "runtime/state/execution.h"

enum {
    LONGEST_INSTRUCTION = 128
};

typedef struct {
    const SpliceFacts *facts;
    const VexTranslateArgs *arguments;
    Assembler code;

    /* What is left of VEX's. */
    const UChar *next, *sizes;
    UInt remaining;

    UInt found;            /* placeholders */
    const Patch *previous; /* whose code ends at code.next, or NULL */
    Bool follows_exit, has_saved_clocks;
    UInt ip, mark; /* unless they are written */
} Splicer;

static HostInstruction take(Splicer *splicer)
{
    const HostInstruction instruction = {splicer->next,
                                         splicer->remaining > 0 ? *splicer->sizes : 0};
    splicer->next += instruction.size;
    splicer->sizes++;
    splicer->remaining -= splicer->remaining > 0;
    return instruction;
}

static Bool has_room(const Splicer *splicer, SizeT size)
{
    const VexTranslateArgs *arguments = splicer->arguments;
    return splicer->code.next + size <= arguments->host_bytes + arguments->host_bytes_size;
}

/* The host call leaves the address of the landing, which is the exit that follows. */
static Bool write_call(Splicer *splicer, const Patch *patch)
{
    const HostInstruction landing = take(splicer);
    if (!chaining_is_exit(landing))
        return False;
    UChar *call_end = assemble_call_ahead(&splicer->code);
    chaining_write_jump(&splicer->code, landing);
    assemble_aim(call_end, splicer->code.next);
    patch_write_call(&splicer->code, patch);
    return True;
}

/* All that is left are the writes of the flags, and the last exit. */
static Bool write_last_exit(Splicer *splicer, const Patch *patch)
{
    HostInstruction writes = {splicer->next, 0};
    while (splicer->remaining > 1)
        writes.size += take(splicer).size;
    const HostInstruction exit = take(splicer);
    if (!chaining_is_exit(exit) || (patch->includes_side_exit && !splicer->follows_exit))
        return False;
    chaining_write_exit(&splicer->code, exit);
    chaining_set_flag_writes(writes, patch->includes_side_exit ? 2 : 1);
    return True;
}

static void set_mark(Splicer *splicer, UInt mark)
{
    splicer->mark = mark;
    if (splicer->facts->writes_fault_state)
        patch_write_mark(&splicer->code, mark);
}

static Bool write_patch(Splicer *splicer, Patch *patch)
{
    switch (patch->kind) {
    case PATCH_CALL:
        return write_call(splicer, patch);
    case PATCH_FLAGS:
        return write_last_exit(splicer, patch);
    case PATCH_MARK:
        set_mark(splicer, execution_mark(patch->block));
        break;
    case PATCH_COUNT:
        if (patch->is_marked)
            set_mark(splicer, 0);
        patch_write_count(&splicer->code, patch);
        splicer->has_saved_clocks = False;
        break;
    case PATCH_CLOCKS:
        clock_registers_call_load(&splicer->code);
        break;
    case PATCH_TEST:
        patch_write_test(&splicer->code, patch, splicer->previous, splicer->facts->has_vectors);
        break;
    case PATCH_RETURN:
        if (!splicer->facts->is_debugged)
            patch_write_return(&splicer->code, patch);
        break;
    }
    return True;
}

/* VEX does both through r11, which it sets first. A constant may look the same, which does no harm.
 */
static Bool may_call_or_leave(HostInstruction instruction)
{
    for (const UChar *at = instruction.bytes + sizeof(Int);
         at + 3 <= instruction.bytes + instruction.size; at++) {
        if (at[0] == 0x41 && at[1] == 0xff && (at[2] == 0xd3 || at[2] == 0xe3))
            return True;
    }
    return False;
}

static void write_instruction(Splicer *splicer, HostInstruction instruction)
{
    static const UChar write_to_ip[] = {0x48, 0xc7, 0x85, ARCH_IP_OFFSET, 0, 0, 0};
    const SpliceFacts *facts = splicer->facts;
    if (!facts->writes_fault_state &&
        host_instruction_is(instruction, write_to_ip, sizeof write_to_ip, sizeof splicer->ip)) {
        splicer->ip = host_constant_at(instruction.bytes + sizeof write_to_ip);
        return;
    }
    /* A return seldom misses its landing, so the core's look-up will do. */
    if (splicer->remaining == 0 && !facts->ends_in_return &&
        jump_targets_replace(&splicer->code, instruction, splicer->arguments->disp_cp_xindir))
        return;
    if (!splicer->has_saved_clocks && may_call_or_leave(instruction)) {
        clock_registers_write_save(&splicer->code);
        splicer->has_saved_clocks = True;
    }
    if (!facts->writes_fault_state)
        fault_points_add(&splicer->code, splicer->ip, splicer->mark);
    assemble_copy(&splicer->code, instruction.bytes, instruction.size);
}

/* False if it is unexpected. */
static Bool rewrite_next(Splicer *splicer)
{
    const HostInstruction instruction = take(splicer);
    Patch *patch = NULL;
    Bool is_exit = False;
    if (splicer->found < placeholders_count() &&
        placeholder_match(splicer->found, instruction, &splicer->code)) {
        patch = placeholder_patch(splicer->found++);
        if (!write_patch(splicer, patch))
            return False;
    } else if ((is_exit = chaining_is_exit(instruction))) {
        chaining_write_exit(&splicer->code, instruction);
    } else if (chaining_is_detour(instruction)) {
        chaining_write_detour(&splicer->code, instruction, splicer->mark);
    } else {
        write_instruction(splicer, instruction);
    }
    splicer->previous = patch;
    splicer->follows_exit = is_exit;
    return True;
}

static SpliceOutcome write_cold_code(Splicer *splicer)
{
    if (!has_room(splicer, chaining_room_for_stubs()))
        return SPLICE_TOO_LARGE;
    chaining_write_stubs(&splicer->code, splicer->facts->address);
    for (UInt i = 0; i < placeholders_count(); i++) {
        if (!has_room(splicer, LONGEST_PATCH))
            return SPLICE_TOO_LARGE;
        patch_write_miss(&splicer->code, placeholder_patch(i), splicer->facts->has_vectors);
    }
    if (!has_room(splicer, fault_points_room()))
        return SPLICE_TOO_LARGE;
    fault_points_write(&splicer->code);
    return SPLICE_DONE;
}

static SpliceOutcome rewrite(Splicer *splicer, VexTranslateResult *result)
{
    const SpliceFacts *facts = splicer->facts;
    if (!chaining_is_entry(take(splicer)))
        return SPLICE_UNEXPECTED;
    chaining_write_entry(&splicer->code, facts->overwrites_flags);
    if (facts->writes_fault_state)
        assemble_set_word(&splicer->code, (MemoryOperand){HOST_RBP, ARCH_IP_OFFSET},
                          (Long)facts->address);
    if (result->offs_profInc >= 0) /* the counter of --profile-flags comes next */
        result->offs_profInc = (Int)(splicer->code.next - splicer->arguments->host_bytes);
    while (splicer->remaining > 0) {
        if (!has_room(splicer, LONGEST_PATCH + LONGEST_INSTRUCTION))
            return SPLICE_TOO_LARGE;
        if (!rewrite_next(splicer))
            return SPLICE_UNEXPECTED;
    }
    return splicer->found == placeholders_count() ? write_cold_code(splicer) : SPLICE_UNEXPECTED;
}

SpliceOutcome splice(const VexTranslateArgs *arguments, VexTranslateResult *result,
                     const SpliceFacts *facts)
{
    const SizeT size = *arguments->host_bytes_used;
    UChar original[size + sizeof(ULong)];
    VG_(memcpy)(original, arguments->host_bytes, size);
    Splicer splicer = {.facts = facts,
                       .arguments = arguments,
                       .code = {arguments->host_bytes},
                       .next = original,
                       .ip = (UInt)facts->address};
    splicer.sizes = host_instructions_sizes(&splicer.remaining);
    chaining_start(arguments);
    fault_points_start();
    const SpliceOutcome outcome = rewrite(&splicer, result);
    *arguments->host_bytes_used = (Int)(splicer.code.next - arguments->host_bytes);
    return outcome;
}
