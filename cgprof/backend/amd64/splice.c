#include "backend/amd64/splice.h"

#include "arch/arch.h"
#include "base/wraps.h"
#include "instrument/ir.h"

enum {
    /* Negative, so that no address of the program's looks like a placeholder. */
    FIRST_NUMBER = -0x14290000,
    LONGEST_START = 7,
    REX_HIGH_REGISTER = 4,
    REX_HIGH_OPERAND = 1,
    SHORT_JUMP_IF_UNEQUAL = 0x75
};

/* The bytes of a placeholder before its number, for the host's first register. */
typedef struct {
    UChar bytes[LONGEST_START];
    UChar size;
    UChar register_bit, register_shift; /* where a register goes in the first and the third byte */
} Form;

/* movq $NUMBER, IP(%rbp); movq %REG, NUMBER(%rbp); movq $VALUE, NUMBER(%rbp); cmpq $NUMBER, %REG */
static const Form write_to_ip = {{0x48, 0xc7, 0x85, ARCH_IP_OFFSET}, 7, 0, 0};
static const Form write_of_value = {{0x48, 0x89, 0x85}, 3, REX_HIGH_REGISTER, 3};
static const Form write_of_constant = {{0x48, 0xc7, 0x85}, 3, 0, 0};
static const Form guard_of_exit = {{0x48, 0x81, 0xf8}, 3, REX_HIGH_OPERAND, 0};

typedef struct {
    Step step;
    const Form *form;
} Placeholder;

static Placeholder *placeholders;
static UInt count, capacity;
static Bool has_vectors, may_chain;
static const IRSB *instrumented;
static __typeof__(((VexTranslateArgs *)NULL)->instrument1) core_instrument;
static Bool is_debugged, has_side_exit;

void splice_start(const IRSB *out)
{
    instrumented = out;
    has_vectors = False;
    for (Int i = 0; i < out->tyenv->types_used; i++)
        has_vectors |= out->tyenv->types[i] > Ity_I128;
}

Bool splice_may_chain(void)
{
    return may_chain;
}

/* Returns its number. */
static Int add(const Step *step, const Form *form)
{
    if (count == capacity) {
        capacity = 2 * capacity + 64;
        placeholders = VG_(realloc)("cgprof.splice", placeholders, capacity * sizeof *placeholders);
    }
    placeholders[count] = (Placeholder){*step, form};
    return FIRST_NUMBER + (Int)count++;
}

IRStmt *splice_step(const Step *step)
{
    return IRStmt_Put(ARCH_IP_OFFSET, ir_word((Word)add(step, &write_to_ip)));
}

IRStmt *splice_step_with_value(const Step *step, IRTemp value)
{
    return IRStmt_Put(add(step, &write_of_value), IRExpr_RdTmp(value));
}

void splice_add_call(IRSB *out, Addr return_address)
{
    const Step step = {.kind = STEP_CALL, .offset = (Word)return_address};
    IRExpr *sp = ir_get(out, ARCH_SP_OFFSET);
    ir_exit(out, ir_compare(out, Iop_CmpEQ64, sp, (Word)add(&step, &guard_of_exit)),
            return_address);
}

static Bool matches(const UChar *code, const Form *form, HostRegister *value)
{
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

/* NULL if VEX has found a side exit to be always taken, and has dropped all that follows. */
static const UChar *find(const UChar *code, const UChar *end, UInt index)
{
    Placeholder *wanted = &placeholders[index];
    for (Int found; code + wanted->form->size + sizeof found <= end; code++) {
        __builtin_memcpy(&found, code + wanted->form->size, sizeof found);
        if (found != FIRST_NUMBER + (Int)index)
            continue;
        /* VEX may find out only now that the value is a constant. */
        if (wanted->form == &write_of_value &&
            matches(code, &write_of_constant, &wanted->step.value))
            wanted->form = &write_of_constant;
        if (matches(code, wanted->form, &wanted->step.value))
            return code;
    }
    tl_assert2(has_side_exit, "VEX did not translate a placeholder as cgprof expects");
    return NULL;
}

/* Takes the code after the placeholder's number, and returns where VEX's own goes on. */
static const UChar *replace(Assembler *code, Placeholder *placeholder, const UChar *rest,
                            const Step *previous)
{
    if (placeholder->form == &guard_of_exit) {
        tl_assert(rest[0] == SHORT_JUMP_IF_UNEQUAL);
        native_write_call(code, &placeholder->step, rest + 2, rest[1]);
        return rest + 2 + rest[1];
    }
    if (placeholder->form == &write_of_constant) {
        Int constant;
        __builtin_memcpy(&constant, rest, sizeof constant);
        rest += sizeof constant;
        placeholder->step.value = HOST_R11;
        assemble_set_register(code, HOST_R11, (Long)constant);
    }
    if (!is_debugged || placeholder->step.kind != STEP_RETURN)
        native_write(code, &placeholder->step, previous, has_vectors);
    return rest;
}

/* False if the code does not end before the limit. */
static Bool splice(Assembler *code, const UChar *limit, const UChar *next, const UChar *end)
{
    for (UInt i = 0; i < count; i++) {
        if (end - next + NATIVE_LONGEST_STEP > limit - code->next)
            return False;
        const UChar *start = find(next, end, i);
        if (start == NULL)
            break;
        const Step *previous = i > 0 && start == next ? &placeholders[i - 1].step : NULL;
        assemble_copy(code, next, start - next);
        next = replace(code, &placeholders[i], start + placeholders[i].form->size + sizeof(Int),
                       previous);
    }
    assemble_copy(code, next, end - next);
    for (UInt i = 0; i < count; i++) {
        if (NATIVE_LONGEST_STEP > limit - code->next)
            return False;
        native_write_miss(code, &placeholders[i].step, has_vectors);
    }
    return True;
}

/* For GDB, the core makes a copy with checks of its own at every exit. Returns must pass them. */
static IRSB *instrument_and_watch(void *closure, IRSB *in, const VexGuestLayout *layout,
                                  const VexGuestExtents *extents, const VexArchInfo *host,
                                  IRType guest_word, IRType host_word)
{
    IRSB *out = core_instrument(closure, in, layout, extents, host, guest_word, host_word);
    is_debugged = out != instrumented;
    has_side_exit = False;
    for (Int i = 0; i < out->stmts_used; i++)
        has_side_exit |= out->stmts[i]->tag == Ist_Exit;
    return out;
}

static VexTranslateResult translate(VexTranslateArgs *arguments)
{
    count = 0;
    VexTranslateResult result = __real_LibVEX_Translate(arguments);
    if (result.status != VexTransOK || count == 0)
        return result;
    const SizeT size = *arguments->host_bytes_used;
    UChar original[size + LONGEST_START];
    VG_(memcpy)(original, arguments->host_bytes, size);
    Assembler code = {arguments->host_bytes};
    if (!splice(&code, code.next + arguments->host_bytes_size, original, original + size))
        result.status = VexTransOutputFull;
    *arguments->host_bytes_used = (Int)(code.next - arguments->host_bytes);
    return result;
}

/* The linker sends the core's calls of VEX here. A translation that overflows would end the run. */
VexTranslateResult __wrap_LibVEX_Translate(VexTranslateArgs *arguments)
{
    wraps_note_reached(WRAP_TRANSLATE);
    may_chain = arguments->disp_cp_xindir != NULL;
    core_instrument = arguments->instrument1;
    arguments->instrument1 = instrument_and_watch;
    const Int most_instructions = vex_control.guest_max_insns;
    VexTranslateResult result = translate(arguments);
    while (result.status == VexTransOutputFull && vex_control.guest_max_insns > 1) {
        vex_control.guest_max_insns /= 2;
        result = translate(arguments);
    }
    vex_control.guest_max_insns = most_instructions;
    return result;
}
