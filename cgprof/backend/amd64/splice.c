#include "backend/amd64/splice.h"

#include "arch.h"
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
    Patch patch;
    const Form *form;
    Bool follows_exit; /* a side exit lies between it and the one before */
} Placeholder;

static Placeholder *placeholders;
static UInt count, capacity;
static Bool has_vectors, may_chain;
static const IRSB *instrumented;
static __typeof__(((VexTranslateArgs *)NULL)->instrument1) core_instrument;
static Bool is_debugged, is_sound, has_spliced, has_failed;

void splice_start(const IRSB *out)
{
    instrumented = out;
    has_vectors = False;
    for (Int i = 0; i < out->tyenv->types_used; i++)
        has_vectors |= out->tyenv->types[i] > Ity_I128;
}

Bool splice_has_failed(void)
{
    return has_failed;
}

Bool splice_may_chain(void)
{
    return may_chain;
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

IRStmt *splice_patch(const Patch *patch)
{
    return IRStmt_Put(ARCH_IP_OFFSET, ir_word((Word)add(patch, &write_to_ip)));
}

IRStmt *splice_patch_with_value(const Patch *patch, IRTemp value)
{
    return IRStmt_Put(add(patch, &write_of_value), IRExpr_RdTmp(value));
}

void splice_add_call(IRSB *out, Addr return_address)
{
    const Patch patch = {.kind = PATCH_CALL, .offset = (Word)return_address};
    IRExpr *sp = ir_get(out, ARCH_SP_OFFSET);
    ir_exit(out, ir_compare(out, Iop_CmpEQ64, sp, (Word)add(&patch, &guard_of_exit)),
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

/* NULL if it is not there. */
static const UChar *find(const UChar *code, const UChar *end, UInt index)
{
    Placeholder *wanted = &placeholders[index];
    for (Int found; code + wanted->form->size + sizeof found <= end; code++) {
        __builtin_memcpy(&found, code + wanted->form->size, sizeof found);
        if (found != FIRST_NUMBER + (Int)index)
            continue;
        /* VEX may find out only now that the value is a constant. */
        if (wanted->form == &write_of_value &&
            matches(code, &write_of_constant, &wanted->patch.value))
            wanted->form = &write_of_constant;
        if (matches(code, wanted->form, &wanted->patch.value) &&
            (wanted->form != &guard_of_exit ||
             code[wanted->form->size + sizeof found] == SHORT_JUMP_IF_UNEQUAL))
            return code;
    }
    return NULL;
}

/* Takes the code after the placeholder's number, and returns where VEX's own goes on. */
static const UChar *replace(Assembler *code, Placeholder *placeholder, const UChar *rest,
                            const Patch *previous)
{
    if (placeholder->form == &guard_of_exit) {
        patch_write_call(code, &placeholder->patch, rest + 2, rest[1]);
        return rest + 2 + rest[1];
    }
    if (placeholder->form == &write_of_constant) {
        Int constant;
        __builtin_memcpy(&constant, rest, sizeof constant);
        rest += sizeof constant;
        placeholder->patch.value = HOST_R11;
        assemble_set_register(code, HOST_R11, (Long)constant);
    }
    if (!is_debugged || placeholder->patch.kind != PATCH_RETURN)
        patch_write(code, &placeholder->patch, previous, has_vectors);
    return rest;
}

/* False if a placeholder is missing, or the code does not end before the limit. */
static Bool splice(Assembler *code, const UChar *limit, const UChar *next, const UChar *end)
{
    for (UInt i = 0; i < count; i++) {
        if (end - next + LONGEST_PATCH > limit - code->next)
            return False;
        const UChar *start = find(next, end, i);
        if (start == NULL)
            return is_sound = False;
        const Patch *previous = i > 0 && start == next ? &placeholders[i - 1].patch : NULL;
        assemble_copy(code, next, start - next);
        next = replace(code, &placeholders[i], start + placeholders[i].form->size + sizeof(Int),
                       previous);
    }
    assemble_copy(code, next, end - next);
    for (UInt i = 0; i < count; i++) {
        if (LONGEST_PATCH > limit - code->next)
            return False;
        patch_write_miss(code, &placeholders[i].patch, has_vectors);
    }
    return True;
}

static Long constant_in(const IRExpr *expression)
{
    return expression->tag == Iex_Const && expression->Iex.Const.con->tag == Ico_U64
               ? (Long)expression->Iex.Const.con->Ico.U64
               : 0;
}

/* Whether the statement is that placeholder. In flat IR, a call's shows only in the exit's guard.
 */
static Bool is_placeholder(const IRStmt *statement, UInt index)
{
    const Int number = FIRST_NUMBER + (Int)index;
    if (statement->tag == Ist_Put)
        return statement->Ist.Put.offset == number ||
               (statement->Ist.Put.offset == ARCH_IP_OFFSET &&
                constant_in(statement->Ist.Put.data) == number);
    const IRExpr *guard = statement->tag == Ist_Exit    ? statement->Ist.Exit.guard
                          : statement->tag == Ist_WrTmp ? statement->Ist.WrTmp.data
                                                        : NULL;
    return guard != NULL && guard->tag == Iex_Binop && guard->Iex.Binop.op == Iop_CmpEQ64 &&
           constant_in(guard->Iex.Binop.arg2) == number;
}

/* Returns how many of the placeholders the superblock has, in order and from the first. */
static UInt survey(const IRSB *superblock, Bool notes_exits)
{
    UInt found = 0;
    for (Int i = 0; i < superblock->stmts_used && found < count; i++) {
        if (is_placeholder(superblock->stmts[i], found))
            found++;
        else if (notes_exits && superblock->stmts[i]->tag == Ist_Exit)
            placeholders[found].follows_exit = True;
    }
    return found;
}

/* For GDB, the core makes a copy with checks of its own at every exit. Returns must pass them. */
static IRSB *instrument_and_watch(void *closure, IRSB *in, const VexGuestLayout *layout,
                                  const VexGuestExtents *extents, const VexArchInfo *host,
                                  IRType guest_word, IRType host_word)
{
    IRSB *out = core_instrument(closure, in, layout, extents, host, guest_word, host_word);
    is_debugged = out != instrumented;
    tl_assert(survey(out, True) == count);
    return out;
}

/* VEX shows its IR here after it has optimised it. */
static IRSB *note_dropped_placeholders(IRSB *superblock)
{
    const UInt kept = survey(superblock, False);
    is_sound = kept == count || placeholders[kept].follows_exit;
    for (UInt later = kept + 1; later < count; later++) {
        for (Int i = 0; i < superblock->stmts_used; i++)
            is_sound &= !is_placeholder(superblock->stmts[i], later);
    }
    count = kept;
    return superblock;
}

static VexTranslateResult translate(VexTranslateArgs *arguments)
{
    count = 0;
    is_sound = True;
    VexTranslateResult result = __real_LibVEX_Translate(arguments);
    if (result.status != VexTransOK || count == 0 || !is_sound)
        return result;
    const SizeT size = *arguments->host_bytes_used;
    UChar original[size + LONGEST_START];
    VG_(memcpy)(original, arguments->host_bytes, size);
    Assembler code = {arguments->host_bytes};
    if (splice(&code, code.next + arguments->host_bytes_size, original, original + size))
        has_spliced = True;
    else if (is_sound)
        result.status = VexTransOutputFull;
    *arguments->host_bytes_used = (Int)(code.next - arguments->host_bytes);
    return result;
}

static VexTranslateResult translate_soundly(VexTranslateArgs *arguments)
{
    const VexTranslateResult result = translate(arguments);
    if (is_sound)
        return result;
    if (has_spliced) {
        VG_(fmsg)
        ("cgprof: VEX did not translate a placeholder at 0x%lx as expected. Use "
         "--backend=portable.\n",
         arguments->guest_bytes_addr);
        VG_(exit)(2);
    }
    has_failed = True;
    return translate(arguments);
}

/* The linker sends the core's calls of VEX here. A translation that overflows would end the run. */
VexTranslateResult __wrap_LibVEX_Translate(VexTranslateArgs *arguments)
{
    wraps_note_reached(WRAP_TRANSLATE);
    may_chain = arguments->disp_cp_xindir != NULL;
    core_instrument = arguments->instrument1;
    arguments->instrument1 = instrument_and_watch;
    tl_assert(arguments->finaltidy == NULL);
    arguments->finaltidy = note_dropped_placeholders;
    const Int most_instructions = vex_control.guest_max_insns;
    VexTranslateResult result = translate_soundly(arguments);
    while (result.status == VexTransOutputFull && vex_control.guest_max_insns > 1) {
        vex_control.guest_max_insns /= 2;
        result = translate_soundly(arguments);
    }
    vex_control.guest_max_insns = most_instructions;
    return result;
}
