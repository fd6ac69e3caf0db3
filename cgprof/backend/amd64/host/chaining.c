#include "backend/amd64/host/chaining.h"

#include "backend/amd64/host/clock_registers.h"

enum {
    SHORT_BRANCH = 0x70, /* plus its condition */
    SHORT_JUMP_SIZE = 2,
    VEX_ENTRY_SIZE = 8, /* the core may enter after it, and then comes to the same count */
    COUNT_OFFSET = VEX_ENTRY_SIZE + CLOCK_CALL_SIZE,
    BODY_OFFSET = COUNT_OFFSET + 9,
    /* movabs $CHAIN_ME, %r11; call *%r11 */
    PATCHABLE_SIZE = 13,
    CHAIN_ME_OFFSET = 2,
    /* VEX's own exits have the top byte of an offset before those. */
    STUB_SIGN = 0x90,
    LONGEST_STUB = 80,
    MAX_EXITS = 1 << 12
};

/* Lies where VEX's count of the time slice would: an instruction that does nothing. After it, the
 * entry loads the clocks and counts. */
typedef struct {
    UChar no_operation[VEX_ENTRY_SIZE - 1];
    Bool overwrites_flags;
} Entry;

static const Entry own_entry = {{0x0f, 0x1f, 0x84}, False};

/* Follows a stub's patchable bytes. Each is a distance back from those. */
typedef struct __attribute__((packed)) {
    UShort branch_end;
    UShort stub;      /* with its writes of the flags */
    UShort flags_end; /* of the jump after those writes; the same as branch_end without any */
} StubLinks;

typedef struct {
    HostInstruction instruction; /* without its condition */
    HostInstruction flag_writes;
    UChar *branch_end;
    Bool is_detour;
    UInt mark;
} Exit;

static Exit exits[MAX_EXITS];
static UInt exit_count;
static UChar *slice_branch_end;
static const void *chain_to_count, *chain_to_body;

void chaining_start(const VexTranslateArgs *arguments)
{
    exit_count = 0;
    if (arguments->disp_cp_chain_me_to_slowEP != NULL) {
        chain_to_count = arguments->disp_cp_chain_me_to_slowEP;
        chain_to_body = arguments->disp_cp_chain_me_to_fastEP;
    }
}

Bool chaining_is_entry(HostInstruction instruction)
{
    /* decl COUNTER(%rbp); jns body; jmp *FAILADDR(%rbp) */
    static const UChar count[VEX_ENTRY_SIZE] = {
        0xff, 0x4d, offsetof(Registers, host_EvC_COUNTER), 0x79, 3,
        0xff, 0x65, offsetof(Registers, host_EvC_FAILADDR)};
    return host_instruction_is(instruction, count, sizeof count, 0);
}

void chaining_write_entry(Assembler *code, Bool overwrites_flags)
{
    Entry *entry = (Entry *)code->next;
    *entry = own_entry;
    entry->overwrites_flags = overwrites_flags;
    code->next += sizeof *entry;
    clock_registers_call_load(code);
    assemble_decrement_32(code, (MemoryOperand){HOST_RBP, offsetof(Registers, host_EvC_COUNTER)});
    slice_branch_end = assemble_jump_ahead(code, IF_NEGATIVE);
    tl_assert(code->next == (UChar *)entry + BODY_OFFSET);
}

const UChar *chaining_counting_entry(const UChar *translation)
{
    return translation[0] == own_entry.no_operation[0] ? translation + COUNT_OFFSET : NULL;
}

static Bool has_condition(HostInstruction exit)
{
    return (exit.bytes[0] & ~0xf) == SHORT_BRANCH;
}

Bool chaining_is_exit(HostInstruction instruction)
{
    const void *called;
    if (instruction.size <= PATCHABLE_SIZE + SHORT_JUMP_SIZE)
        return False;
    __builtin_memcpy(&called,
                     instruction.bytes + instruction.size - PATCHABLE_SIZE + CHAIN_ME_OFFSET,
                     sizeof called);
    return called != NULL && (called == chain_to_count || called == chain_to_body);
}

static void write_branch(Assembler *code, HostInstruction exit, Condition condition)
{
    const UInt skipped = has_condition(exit) ? SHORT_JUMP_SIZE : 0;
    tl_assert(exit_count < MAX_EXITS);
    exits[exit_count++] = (Exit){.instruction = {exit.bytes + skipped, exit.size - skipped},
                                 .branch_end = assemble_jump_ahead(code, condition)};
}

void chaining_write_exit(Assembler *code, HostInstruction exit)
{
    /* VEX branches over the exit, on the opposite condition. */
    write_branch(code, exit, has_condition(exit) ? (Condition)((exit.bytes[0] & 0xf) ^ 1) : ALWAYS);
}

void chaining_write_jump(Assembler *code, HostInstruction exit)
{
    write_branch(code, exit, ALWAYS);
}

Bool chaining_is_detour(HostInstruction instruction)
{
    static const UChar jump_through_r11[] = {0x41, 0xff, 0xe3};
    return instruction.size > PATCHABLE_SIZE && has_condition(instruction) &&
           VG_(memcmp)(instruction.bytes + instruction.size - sizeof jump_through_r11,
                       jump_through_r11, sizeof jump_through_r11) == 0;
}

void chaining_write_detour(Assembler *code, HostInstruction detour, UInt mark)
{
    chaining_write_exit(code, detour);
    exits[exit_count - 1].is_detour = True;
    exits[exit_count - 1].mark = mark;
}

void chaining_set_flag_writes(HostInstruction writes, UInt count)
{
    tl_assert(count <= exit_count);
    for (UInt i = exit_count - count; i < exit_count; i++)
        exits[i].flag_writes = writes;
}

SizeT chaining_room_for_stubs(void)
{
    SizeT room = LONGEST_STUB;
    for (UInt i = 0; i < exit_count; i++)
        room += LONGEST_STUB + exits[i].flag_writes.size;
    return room;
}

static void write_detour_stub(Assembler *code, const Exit *exit)
{
    assemble_aim(exit->branch_end, code->next);
    clock_registers_call_save(code);
    if (exit->mark != 0)
        assemble_set(code, BITS_32, (MemoryOperand){HOST_RBP, ARCH_SPARE_OFFSET}, (Int)exit->mark);
    assemble_copy(code, exit->instruction.bytes, exit->instruction.size);
}

static void write_stub(Assembler *code, const Exit *exit)
{
    const UChar *stub = code->next, *flags_end = exit->branch_end;
    assemble_aim(exit->branch_end, stub);
    if (exit->flag_writes.size > 0) {
        assemble_copy(code, exit->flag_writes.bytes, exit->flag_writes.size);
        flags_end = assemble_jump_ahead(code, ALWAYS);
    }
    clock_registers_call_save(code);
    const UInt before_patchable = exit->instruction.size - PATCHABLE_SIZE;
    assemble_copy(code, exit->instruction.bytes, before_patchable);
    *code->next++ = STUB_SIGN;
    const UChar *patchable = code->next;
    assemble_copy(code, exit->instruction.bytes + before_patchable, PATCHABLE_SIZE);
    const StubLinks links = {patchable - exit->branch_end, patchable - stub, patchable - flags_end};
    assemble_copy(code, (const UChar *)&links, sizeof links);
}

/* The last exit's comes first, where it is near. */
void chaining_write_stubs(Assembler *code, Addr address)
{
    for (UInt i = exit_count; i > 0; i--)
        (exits[i - 1].is_detour ? write_detour_stub : write_stub)(code, &exits[i - 1]);
    assemble_aim(slice_branch_end, code->next);
    clock_registers_call_save(code);
    assemble_set_word(code, (MemoryOperand){HOST_RBP, ARCH_IP_OFFSET}, (Long)address);
    assemble_jump(code, (MemoryOperand){HOST_RBP, offsetof(Registers, host_EvC_FAILADDR)});
}

static const StubLinks *links_of(const UChar *patchable)
{
    return patchable[-1] == STUB_SIGN ? (const StubLinks *)(patchable + PATCHABLE_SIZE) : NULL;
}

VexInvalRange __wrap_LibVEX_Chain(VexArch host, VexEndness endness, void *place,
                                  const void *chain_me, const void *target)
{
    const StubLinks *links = links_of(place);
    const Bool counts = chain_me != chain_to_body;
    const UChar *translation = (const UChar *)target - (counts ? 0 : VEX_ENTRY_SIZE);
    if (links != NULL && chaining_counting_entry(translation) != NULL) {
        const Bool needs_flags = !((const Entry *)translation)->overwrites_flags;
        UChar *end = (UChar *)place - (needs_flags ? links->flags_end : links->branch_end);
        const UChar *start = translation + (counts ? COUNT_OFFSET : BODY_OFFSET);
        if (fits_32_bits(start - end))
            assemble_aim(end, start);
    }
    return __real_LibVEX_Chain(host, endness, place, chain_me, target);
}

VexInvalRange __wrap_LibVEX_UnChain(VexArch host, VexEndness endness, void *place,
                                    const void *target, const void *chain_me)
{
    const StubLinks *links = links_of(place);
    if (links != NULL) {
        UChar *patchable = place;
        assemble_aim(patchable - links->flags_end, patchable - links->flags_end);
        assemble_aim(patchable - links->branch_end, patchable - links->stub);
    }
    return __real_LibVEX_UnChain(host, endness, place, target, chain_me);
}
