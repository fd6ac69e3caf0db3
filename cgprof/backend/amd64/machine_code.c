#include "backend/amd64/machine_code.h"

#include "backend/amd64/fast_caches.h"
#include "backend/amd64/host/clock_registers.h"
#include "backend/amd64/host/landings.h"
#include "options/options.h"

#define GUEST_OPERAND(field) ((MemoryOperand){HOST_RBP, offsetof(Guest, field)})

/* From translated code to a Simulator, with the hinted way in rax, the address in r11, the time in
 * rdx and the PackedRun in rcx. They keep rdx, and the integer registers that VEX allocates. A
 * second kind keeps its vector registers too. */
extern void (*const simulator_entries[SIMULATOR_COUNT][2])(void);
__asm__(
    ".macro call_simulator name\n"
    "    .irp reg, rdx, rsi, rdi, r8, r9, r10, rbp\n push %\\reg\n .endr\n"
    "    mov %rbp, %rdi\n"
    "    mov %r11, %rsi\n"
    "    mov %rax, %r8\n"
    "    call \\name\n"
    "    .irp reg, r10, r10, r9, r8, rdi, rsi, rdx\n pop %\\reg\n .endr\n"
    ".endm\n"
    ".pushsection .rodata\n"
    ".p2align 3\n"
    "simulator_entries:\n"
    ".irp name, fast_caches_simulate_run, fast_caches_simulate_fetch, fast_caches_simulate_data\n"
    "    .quad enter_\\name, enter_with_vectors_\\name\n"
    "    .pushsection .text\n"
    "    .p2align 6\n"
    "enter_\\name:\n"
    "    call_simulator \\name\n"
    "    ret\n"
    "enter_with_vectors_\\name:\n"
    "    sub $160, %rsp\n"
    "    .irp n, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12\n movups %xmm\\n, 16*(\\n-3)(%rsp)\n .endr\n"
    "    call_simulator \\name\n"
    "    .irp n, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12\n movups 16*(\\n-3)(%rsp), %xmm\\n\n .endr\n"
    "    add $160, %rsp\n"
    "    ret\n"
    "    .popsection\n"
    ".endr\n"
    ".popsection\n");

void patch_write_mark(Assembler *code, UInt mark)
{
    assemble_set(code, BITS_32, (MemoryOperand){HOST_RBP, ARCH_SPARE_OFFSET}, (Int)mark);
}

void patch_write_count(Assembler *code, const Patch *patch)
{
    const Block *block = patch->block;
    assemble(code, MEMORY_LOAD, BITS_64, HOST_RAX, GUEST_OPERAND(shared.counts));
    assemble_increment(code, (MemoryOperand){HOST_RAX, (Int)(block->slot * sizeof(ULong))});
    if (options.dump_every_bb > 0 && block->cost[EVENT_IR] > 0)
        assemble_increment(code, GUEST_OPERAND(shared.blocks));
    for (UInt i = 0; i < CLOCK_COUNT; i++) {
        if (block->cost[i] > 0)
            assemble_on_register(code, CONSTANT_ADD, BITS_64, clock_register(i), block->cost[i]);
    }
}

static void write_time(Assembler *code, const Patch *patch, const Patch *previous)
{
    const Bool is_loaded = previous != NULL && previous->kind == PATCH_TEST;
    if (!is_loaded)
        assemble_product(code, HOST_RDX, clock_register(EVENT_IR), TICKS_PER_INSTRUCTION);
    const Int ticks = (Int)(patch->tick - (is_loaded ? previous->tick : 0));
    if (ticks != 0)
        assemble_on_register(code, CONSTANT_ADD, BITS_64, HOST_RDX, ticks);
}

static void write_address(Assembler *code, HostRegister to, HostRegister base, Word offset)
{
    if (base == HOST_NONE)
        assemble_set_register(code, to, offset);
    else
        assemble(code, MEMORY_ADDRESS, BITS_64, to, (MemoryOperand){base, (Int)offset});
}

/* These two leave the hinted way in rax. */
static UChar *write_fixed_test(Assembler *code, const StampCache *cache, Addr address)
{
    const MemoryOperand hint = {
        HOST_NONE, address_in_tool(&cache->hints[stamp_cache_hint_index(cache, address)])};
    const MemoryOperand way_start = {HOST_RAX, offsetof(StampWay, start)};
    const Addr start = VG_ROUNDDN(address, STAMP_LINE_SIZE);
    assemble(code, MEMORY_LOAD, BITS_32, HOST_RAX, hint);
    if (fits_32_bits((Long)start)) {
        assemble_on_memory(code, CONSTANT_COMPARE, way_start, (Int)start);
    } else {
        assemble_set_register(code, HOST_RCX, start);
        assemble(code, MEMORY_COMPARE, BITS_64, HOST_RCX, way_start);
    }
    return assemble_jump_ahead(code, IF_UNEQUAL);
}

static UChar *write_varying_test(Assembler *code, const StampCache *cache, MemoryOperand address,
                                 UInt span)
{
    const UInt hint_bits = __builtin_ctzll(cache->hint_mask + 1);
    assemble(code, MEMORY_ADDRESS, BITS_64, HOST_RCX, address);
    /* The product is a copy and a shift to the left in one. */
    assemble_product_32(code, HOST_RAX, HOST_RCX, 1 << (32 - hint_bits - STAMP_LINE_BITS));
    assemble_shift_right_32(code, HOST_RAX, 32 - hint_bits);
    assemble_load_element_32(code, HOST_RAX, address_in_tool(cache->hints));
    assemble(code, MEMORY_SUBTRACT_FROM, BITS_64, HOST_RCX,
             (MemoryOperand){HOST_RAX, offsetof(StampWay, start)});
    assemble_on_register(code, CONSTANT_COMPARE, BITS_64, HOST_RCX,
                         (Int)(STAMP_LINE_SIZE - 1 - span));
    return assemble_jump_ahead(code, IF_ABOVE);
}

static void write_simulation(Assembler *code, const Patch *patch, Bool keeps_vectors)
{
    const PackedRun run = fast_caches_pack_run(patch->block, patch->access);
    const Simulator simulator = fast_caches_simulator(patch->block, run.kind, patch->is_only_test);
    write_address(code, HOST_R11, patch->value, patch->run_offset);
    assemble_set_register(code, HOST_RCX, run.word);
    assemble_call(
        code,
        (MemoryOperand){HOST_NONE, address_in_tool(&simulator_entries[simulator][keeps_vectors])});
}

/* The first case of stamp_cache_line_misses. */
static void write_test(Assembler *code, Patch *patch)
{
    const StampCache *cache = fast_caches_first_level(patch->block->accesses[patch->access].kind);
    patch->jump_end =
        patch->value == HOST_NONE
            ? write_fixed_test(code, cache, patch->offset)
            : write_varying_test(code, cache, (MemoryOperand){patch->value, (Int)patch->offset},
                                 patch->span);
    assemble(code, MEMORY_STORE, BITS_64, HOST_RDX,
             (MemoryOperand){HOST_RAX, offsetof(StampWay, stamp)});
    patch->resumption = code->next;
}

/* Turns the stack pointer in eax into the offset of its landing. */
static void write_landing_offset(Assembler *code)
{
    assemble_on_register(code, CONSTANT_AND, BITS_32, HOST_RAX, sizeof landings - sizeof *landings);
}

void patch_write_call(Assembler *code, const Patch *patch)
{
    assemble(code, MEMORY_ADDRESS, BITS_32, HOST_RAX,
             (MemoryOperand){patch->value, (Int)arch_sp_of_caller(0)});
    write_landing_offset(code);
    assemble_pop(code, (MemoryOperand){HOST_RAX, address_in_tool(&landings->code)});
    assemble_set_word(code, (MemoryOperand){HOST_RAX, address_in_tool(&landings->target)},
                      patch->offset);
}

void patch_write_return(Assembler *code, const Patch *patch)
{
    assemble(code, MEMORY_LOAD, BITS_32, HOST_RAX, (MemoryOperand){HOST_RBP, ARCH_SP_OFFSET});
    write_landing_offset(code);
    const MemoryOperand target = {HOST_RAX, address_in_tool(&landings->target)};
    assemble(code, MEMORY_COMPARE, BITS_64, patch->value, target);
    assemble(code, MEMORY_STORE, BITS_64, HOST_RBP, target); /* no address of the program's */
    assemble_return_if_equal(code, (MemoryOperand){HOST_RAX, address_in_tool(&landings->code)});
}

void patch_write_test(Assembler *code, Patch *patch, const Patch *previous, Bool keeps_vectors)
{
    if (fast_caches_are_stamped()) {
        write_time(code, patch, previous);
        write_test(code, patch);
    } else {
        write_simulation(code, patch, keeps_vectors);
    }
}

void patch_write_miss(Assembler *code, const Patch *patch, Bool keeps_vectors)
{
    if (patch->jump_end == NULL)
        return;
    assemble_aim(patch->jump_end, code->next);
    write_simulation(code, patch, keeps_vectors);
    assemble_jump_back(code, ALWAYS, patch->resumption);
}
