#include "backend/amd64/translation.h"

#include "arch.h"
#include "backend/amd64/flags.h"
#include "backend/amd64/placeholders.h"
#include "backend/amd64/splice.h"
#include "base/wraps.h"

static SpliceFacts facts;
static const IRSB *instrumented; /* or NULL */
static __typeof__(((VexTranslateArgs *)NULL)->instrument1) core_instrument;
static Bool skips_clean_up, has_skipped_clean_up;
static Bool may_chain, is_sound, has_spliced, has_failed;

/* Helpers can fault, among them the one that checks whether the code has changed. A guarded access
 * has its mark taken back by IR. */
static Bool needs_fault_state(const IRStmt *statement)
{
    return statement->tag == Ist_Dirty || statement->tag == Ist_LoadG ||
           statement->tag == Ist_StoreG ||
           (statement->tag == Ist_Exit && statement->Ist.Exit.jk == Ijk_InvalICache);
}

void translation_start(const IRSB *in, const IRSB *out)
{
    instrumented = out;
    for (Int i = 0; i < in->tyenv->types_used; i++)
        facts.has_vectors |= in->tyenv->types[i] > Ity_I128;
    for (Int i = 0; i < in->stmts_used; i++)
        facts.writes_fault_state |= needs_fault_state(in->stmts[i]);
    flags_start_superblock(in);
}

Bool translation_has_failed(void)
{
    return has_failed;
}

Bool translation_may_chain(void)
{
    return may_chain;
}

/* For GDB, the core makes a copy with checks of its own. */
static IRSB *instrument_and_watch(void *closure, IRSB *in, const VexGuestLayout *layout,
                                  const VexGuestExtents *extents, const VexArchInfo *host,
                                  IRType guest_word, IRType host_word)
{
    IRSB *out = core_instrument(closure, in, layout, extents, host, guest_word, host_word);
    facts.is_debugged = out != instrumented;
    skips_clean_up = instrumented != NULL;
    return out;
}

/* VEX optimises the IR again once it is instrumented, which is a tenth of its work. That would find
 * next to nothing, and could drop placeholders. */
IRSB *__wrap_cprop_BB(IRSB *superblock)
{
    has_skipped_clean_up = skips_clean_up;
    return skips_clean_up ? superblock : __real_cprop_BB(superblock);
}

void __wrap_do_deadcode_BB(IRSB *superblock)
{
    if (!skips_clean_up)
        __real_do_deadcode_BB(superblock);
}

/* Whether it writes an instruction pointer that is not a constant in one host instruction. */
static Bool writes_long_ip(const IRStmt *statement)
{
    if (statement->tag != Ist_Put || statement->Ist.Put.offset != ARCH_IP_OFFSET)
        return False;
    const IRExpr *ip = statement->Ist.Put.data;
    return ip->tag != Iex_Const ||
           (ip->Iex.Const.con->Ico.U64 >> 31 != 0 && !placeholder_has_number(ip));
}

/* VEX shows its IR here for the last time. */
static IRSB *finish_ir(IRSB *superblock)
{
    skips_clean_up = False;
    if (instrumented == NULL)
        return superblock;
    is_sound = has_skipped_clean_up;
    facts.writes_fault_state |= facts.is_debugged || facts.address >> 31 != 0;
    for (Int i = 0; i < superblock->stmts_used; i++)
        facts.writes_fault_state |= writes_long_ip(superblock->stmts[i]);
    facts.overwrites_flags = !facts.is_debugged && flags_are_overwritten();
    facts.ends_in_return = superblock->jumpkind == Ijk_Ret;
    if (may_chain && !facts.is_debugged)
        flags_defer_writes(superblock);
    return superblock;
}

static VexTranslateResult translate(VexTranslateArgs *arguments)
{
    facts =
        (SpliceFacts){.address = ((const VgCallbackClosure *)arguments->callback_opaque)->nraddr};
    instrumented = NULL;
    is_sound = True;
    placeholders_start();
    host_instructions_start();
    VexTranslateResult result = __real_LibVEX_Translate(arguments);
    if (result.status != VexTransOK || instrumented == NULL || !is_sound)
        return result;
    const SpliceOutcome outcome = splice(arguments, &result, &facts);
    has_spliced |= outcome == SPLICE_DONE;
    is_sound = outcome != SPLICE_UNEXPECTED;
    if (outcome == SPLICE_TOO_LARGE)
        result.status = VexTransOutputFull;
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
    arguments->finaltidy = finish_ir;
    const Int most_instructions = vex_control.guest_max_insns;
    VexTranslateResult result = translate_soundly(arguments);
    while (result.status == VexTransOutputFull && vex_control.guest_max_insns > 1) {
        vex_control.guest_max_insns /= 2;
        result = translate_soundly(arguments);
    }
    vex_control.guest_max_insns = most_instructions;
    return result;
}
