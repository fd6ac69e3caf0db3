#include "backend/amd64/placeholders.h"

#include "arch.h"
#include "instrument/ir.h"

enum {
    /* Negative, so that no address of the program's looks like a placeholder. */
    FIRST_NUMBER = -0x14290000,
    LONGEST_START = 7,
    REX_HIGH_REGISTER = 4,
    REX_HIGH_OPERAND = 1
};

/* The bytes of a placeholder before its number, for the host's first register. */
typedef struct {
    UChar bytes[LONGEST_START];
    UChar size;
    UChar register_bit, register_shift; /* where a register goes in the first and the third byte */
    UChar constant_size;                /* after the number */
} Form;

/* movq $NUMBER, IP(%rbp); movq %REG, NUMBER(%rbp); movq $VALUE, NUMBER(%rbp); cmpq $NUMBER, %REG */
static const Form write_to_ip = {{0x48, 0xc7, 0x85, ARCH_IP_OFFSET}, 7, 0, 0, 0};
static const Form write_of_value = {{0x48, 0x89, 0x85}, 3, REX_HIGH_REGISTER, 3, 0};
static const Form write_of_constant = {{0x48, 0xc7, 0x85}, 3, 0, 0, sizeof(Int)};
static const Form guard_of_exit = {{0x48, 0x81, 0xf8}, 3, REX_HIGH_OPERAND, 0, 0};

typedef struct {
    Patch patch;
    const Form *form;
} Placeholder;

static Placeholder *placeholders;
static UInt count, capacity;

void placeholders_start(void)
{
    count = 0;
}

/* Returns its number. */
static Int add(const Patch *patch, const Form *form)
{
    if (count == capacity) {
        capacity = 2 * capacity + 64;
        placeholders = VG_(realloc)("cgprof.splice", placeholders, capacity * sizeof *placeholders);
    }
    placeholders[count] = (Placeholder){.patch = *patch, .form = form};
    return FIRST_NUMBER + (Int)count++;
}

IRStmt *placeholder_for(const Patch *patch)
{
    return IRStmt_Put(ARCH_IP_OFFSET, ir_word((Word)add(patch, &write_to_ip)));
}

IRStmt *placeholder_with_value(const Patch *patch, IRTemp value)
{
    return IRStmt_Put(add(patch, &write_of_value), IRExpr_RdTmp(value));
}

void placeholder_add_call(IRSB *out, Addr return_address)
{
    const Patch patch = {.kind = PATCH_CALL, .offset = (Word)return_address};
    IRExpr *sp = ir_get(out, ARCH_SP_OFFSET);
    ir_exit(out, ir_compare(out, Iop_CmpEQ64, sp, (Word)add(&patch, &guard_of_exit)),
            return_address);
}

Bool placeholder_has_number(const IRExpr *written)
{
    return written->tag == Iex_Const &&
           written->Iex.Const.con->Ico.U64 - (ULong)(Long)FIRST_NUMBER < count;
}

UInt placeholders_count(void)
{
    return count;
}

Patch *placeholder_patch(UInt index)
{
    return &placeholders[index].patch;
}

static Bool has_form(HostInstruction instruction, const Form *form, Int number, HostRegister *value)
{
    const UChar *code = instruction.bytes;
    if (instruction.size != form->size + sizeof number + form->constant_size ||
        host_constant_at(code + form->size) != number)
        return False;
    UChar start[LONGEST_START];
    __builtin_memcpy(start, code, sizeof start);
    *value = HOST_NONE;
    if (form->register_bit != 0) {
        *value = (code[0] & form->register_bit ? 8 : 0) | (code[2] >> form->register_shift & 7);
        start[0] &= ~form->register_bit;
        start[2] &= ~(7 << form->register_shift);
    }
    return VG_(memcmp)(start, form->bytes, form->size) == 0;
}

Bool placeholder_match(UInt index, HostInstruction instruction, Assembler *code)
{
    Placeholder *wanted = &placeholders[index];
    const Int number = FIRST_NUMBER + (Int)index;
    if (has_form(instruction, wanted->form, number, &wanted->patch.value))
        return True;
    /* VEX may find out only now that the value is a constant. */
    if (wanted->form != &write_of_value ||
        !has_form(instruction, &write_of_constant, number, &wanted->patch.value))
        return False;
    wanted->patch.value = HOST_R11;
    assemble_set_register(
        code, HOST_R11, (Long)host_constant_at(instruction.bytes + instruction.size - sizeof(Int)));
    return True;
}
