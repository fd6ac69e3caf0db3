#include "backend/amd64/host/clock_registers.h"

#include "options/options.h"

enum {
    ENCODING_SHIFT = 20,
    ENCODING_MASK = 0x7f,
    INTEGER_CLASS = 4,
    RANGED_ALLOCATOR = 3 /* the version of VEX's register allocator that obeys first_allocable */
};

/* The start of VEX's RRegUniverse, which is not public. */
typedef struct {
    UInt size, allocable;
    UInt registers[64];
    UInt first_allocable[INTEGER_CLASS + 1]; /* an index, for each class */
} Universe;

extern Universe *getRRegUniverse_AMD64(void);

_Static_assert(CLOCK_COUNT == 3, "the code below names their registers");

extern void (*const save_all_clocks)(void), (*const load_all_clocks)(void);
static __attribute__((used)) void define_routines(void)
{
    __asm__(".pushsection .rodata\n"
            ".p2align 3\n"
            "save_all_clocks: .quad 1f\n"
            "load_all_clocks: .quad 2f\n"
            ".popsection\n"
            ".pushsection .text.clocks, \"ax\"\n"
            "1: .irp n, 12, 13, 14\n mov %%r\\n, %c0+8*(\\n-12)(%%rbp)\n .endr\n ret\n"
            "2: .irp n, 12, 13, 14\n mov %c0+8*(\\n-12)(%%rbp), %%r\\n\n .endr\n ret\n"
            ".popsection\n"
            :
            : "i"(offsetof(Guest, shared.clock)));
}

static UInt running_clocks(void)
{
    return options.cache_sim ? CLOCK_COUNT : 1;
}

Bool clock_registers_reserve(void)
{
    Universe *universe = getRRegUniverse_AMD64();
    for (UInt i = 0; i < CLOCK_COUNT; i++) {
        if ((universe->registers[i] >> ENCODING_SHIFT & ENCODING_MASK) != clock_register(i))
            return False;
    }
    if (universe->first_allocable[INTEGER_CLASS] != 0)
        return False;
    universe->first_allocable[INTEGER_CLASS] = running_clocks();
    VG_(clo_vex_control).regalloc_version = RANGED_ALLOCATOR;
    return True;
}

static void move_all(Assembler *code, MemoryOperation operation)
{
    for (UInt i = 0; i < running_clocks(); i++)
        assemble(
            code, operation, BITS_64, clock_register(i),
            (MemoryOperand){HOST_RBP, (Int)(offsetof(Guest, shared.clock) + i * sizeof(ULong))});
}

static void move_briefly(Assembler *code, MemoryOperation operation, const void *routine)
{
    const UChar *start = code->next;
    if (running_clocks() == 1)
        move_all(code, operation);
    else
        assemble_call(code, (MemoryOperand){HOST_NONE, address_in_tool(routine)});
    tl_assert(code->next - start == CLOCK_CALL_SIZE);
}

void clock_registers_write_save(Assembler *code)
{
    move_all(code, MEMORY_STORE);
}

void clock_registers_call_save(Assembler *code)
{
    move_briefly(code, MEMORY_STORE, &save_all_clocks);
}

void clock_registers_call_load(Assembler *code)
{
    move_briefly(code, MEMORY_LOAD, &load_all_clocks);
}

void clock_registers_save_from(const struct vki_sigcontext *host, Guest *guest)
{
    const ULong values[CLOCK_COUNT] = {host->r12, host->r13, host->r14};
    for (UInt i = 0; i < running_clocks(); i++)
        guest->shared.clock[i] = values[i];
}
