#include "backend/amd64/host/jump_targets.h"

#include "backend/amd64/host/chaining.h"
#include "backend/amd64/host/clock_registers.h"

enum {
    TARGET_BITS = 14,
    TARGET_SIZE_BITS = 4,
    SCATTER = 0x61c88647
};

typedef struct {
    Addr address;
    const void *code;
} Target;

_Static_assert(sizeof(Target) == 1 << TARGET_SIZE_BITS, "machine code indexes the table");

static Target targets[1 << TARGET_BITS];
static const void *look_up_of_core;

/* Where translated code goes for a target that is not in the table. */
extern void (*const jump_targets_missing)(void);
__asm__(".pushsection .rodata\n"
        ".p2align 3\n"
        "jump_targets_missing: .quad 1f\n"
        ".popsection\n"
        ".pushsection .text\n"
        "1:  mov %rbp, %rdi\n"
        "    call jump_targets_find\n"
        "    jmp *%rax\n"
        ".popsection\n");

static Target *place_of(Addr address)
{
    return &targets[(UInt)address * SCATTER >> (32 - TARGET_BITS)];
}

/* An empty place has an address that belongs in another. */
void jump_targets_forget(Addr address)
{
    place_of(address)->address = place_of(address) == place_of(0) ? 1 : 0;
}

void jump_targets_init(void)
{
    tl_assert(place_of(0) != place_of(1));
    jump_targets_forget(0);
}

const void *jump_targets_find(const Registers *registers)
{
    const Addr address = registers->guest_RIP;
    Addr translation;
    if (!VG_(search_transtab)(&translation, NULL, NULL, address, False))
        return look_up_of_core;
    const UChar *code = chaining_counting_entry((const UChar *)translation);
    if (code == NULL)
        return (const void *)translation;
    *place_of(address) = (Target){address, code};
    return code;
}

/* mov %REG, IP(%rbp); mov $LOOK_UP, %r11; jmp *%r11 */
static Bool is_look_up(HostInstruction instruction, const void *look_up, HostRegister *target)
{
    const UChar *bytes = instruction.bytes;
    *target = (bytes[0] & 4 ? 8 : 0) | (bytes[2] >> 3 & 7);
    UChar expected[32];
    Assembler code = {expected};
    assemble(&code, MEMORY_STORE, BITS_64, *target, (MemoryOperand){HOST_RBP, ARCH_IP_OFFSET});
    assemble_copy(&code, (const UChar[]){0x49, 0xc7, 0xc3}, 3);
    assemble_copy(&code, (const UChar *)&look_up, sizeof(Int));
    assemble_copy(&code, (const UChar[]){0x41, 0xff, 0xe3}, 3);
    return host_instruction_is(instruction, expected, code.next - expected, 0);
}

Bool jump_targets_replace(Assembler *code, HostInstruction instruction, const void *core_look_up)
{
    HostRegister target;
    if (core_look_up == NULL || !is_look_up(instruction, core_look_up, &target))
        return False;
    look_up_of_core = core_look_up;
    assemble_product_32(code, HOST_RAX, target, SCATTER);
    assemble_shift_right_32(code, HOST_RAX, 32 - TARGET_BITS - TARGET_SIZE_BITS);
    assemble_on_register(code, CONSTANT_AND, BITS_32, HOST_RAX, -(Int)sizeof(Target));
    assemble(code, MEMORY_COMPARE, BITS_64, target,
             (MemoryOperand){HOST_RAX, address_in_tool(&targets->address)});
    UChar *is_missing = assemble_jump_ahead(code, IF_UNEQUAL);
    assemble_jump(code, (MemoryOperand){HOST_RAX, address_in_tool(&targets->code)});
    assemble_aim(is_missing, code->next);
    clock_registers_call_save(code);
    assemble(code, MEMORY_STORE, BITS_64, target, (MemoryOperand){HOST_RBP, ARCH_IP_OFFSET});
    assemble_jump(code, (MemoryOperand){HOST_NONE, address_in_tool(&jump_targets_missing)});
    return True;
}
