/* Linkers use x16 and x17 for these, which the calling convention leaves to them. */
#include "arch/stubs.h"

#include "arch/arm64/registers.h"
#include "base/memory.h"

typedef struct {
    UInt mask, bits;
} Encoding;

static const Encoding bti_c = {~0U, 0xd503245f};
static const Encoding push_x16_x30 = {~0U, 0xa9bf7bf0};
static const Encoding adrp_x16 = {0x9f00001f, 0x90000010};
static const Encoding ldr_x17_from_x16 = {0xffc003ff, 0xf9400211};
static const Encoding add_to_x16 = {0xffc003ff, 0x91000210};
static const Encoding autia1716 = {~0U, 0xd503219f};
static const Encoding br_x17 = {~0U, 0xd61f0220};
static const Encoding br_x16 = {~0U, 0xd61f0200};
static const Encoding ldr_x16_literal = {0xff00001f, 0x58000010};
static const Encoding adr_x17_here = {~0U, 0x10000011};
static const Encoding add_x17_to_x16 = {~0U, 0x8b110210};

typedef struct {
    Addr next;
    UInt last; /* the instruction that was taken last */
} Reader;

static Bool take(Reader *reader, Encoding encoding)
{
    const UInt *word = client_readable(reader->next, sizeof *word);
    if (word == NULL || (*word & encoding.mask) != encoding.bits)
        return False;
    reader->last = *word;
    reader->next += sizeof *word;
    return True;
}

/* What the adrp at this address gives. Its unit is 4 KiB, whatever the size of a page. */
static Addr page_of(UInt adrp, Addr address)
{
    const ULong field = (adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3);
    return (address & ~0xfffUL) + ((Long)(field << 43) >> 31);
}

static UInt immediate_of(UInt load_or_add)
{
    return load_or_add >> 10 & 0xfff;
}

/* `[bti c] adrp x16; ldr x17; add x16; [autia1716] br x17` */
Bool arch_decode_stub(Addr address, Stub *stub)
{
    Reader reader = {.next = address};
    stub->load = 1 + take(&reader, bti_c);
    if (!take(&reader, adrp_x16))
        return False;
    const Addr page = page_of(reader.last, reader.next - sizeof(UInt));
    if (!take(&reader, ldr_x17_from_x16))
        return False;
    stub->slot = page + immediate_of(reader.last) * sizeof(Addr);
    if (!take(&reader, add_to_x16) || page + immediate_of(reader.last) != stub->slot)
        return False;
    take(&reader, autia1716);
    if (!take(&reader, br_x17))
        return False;
    stub->count = (reader.next - address) / sizeof(UInt);
    VG_(memset)(stub->lengths, sizeof(UInt), stub->count);
    return True;
}

/* The lazy binder learns from x16 which slot to fill. */
void arch_add_stub_writes(IRSB *out, const Stub *stub, Addr target)
{
    addStmtToIRSB(out, IRStmt_Put(offsetof(Registers, guest_X16), mkIRExpr_HWord(stub->slot)));
    addStmtToIRSB(out, IRStmt_Put(offsetof(Registers, guest_X17), mkIRExpr_HWord(target)));
}

/* `adrp x16; add x16; br x16`, or `ldr x16, literal; [adr x17; add x16, x17] br x16`. Gives its
 * end, or 0. */
static Addr end_of_veneer(Addr address)
{
    Reader reader = {.next = address};
    const Bool has_target = take(&reader, adrp_x16)
                                ? take(&reader, add_to_x16)
                                : take(&reader, ldr_x16_literal) && (!take(&reader, adr_x17_here) ||
                                                                     take(&reader, add_x17_to_x16));
    return has_target && take(&reader, br_x16) ? reader.next : 0;
}

/* The first entry, which leads to the binder, has `stp x16, x30` before its adrp. */
static Addr end_of_plt_entry(Addr address)
{
    Reader reader = {.next = address};
    take(&reader, bti_c);
    const Addr start = take(&reader, push_x16_x30) ? reader.next : address;
    Stub stub;
    return arch_decode_stub(start, &stub) ? start + stub.count * sizeof(UInt) : 0;
}

Bool arch_is_in_stub(Addr address)
{
    for (UInt back = 0; back < STUB_MAX_INSTRUCTIONS; back++) {
        const Addr start = address - back * sizeof(UInt);
        if (end_of_plt_entry(start) > address || end_of_veneer(start) > address)
            return True;
    }
    return False;
}

Bool arch_is_veneer(Addr address)
{
    return end_of_veneer(address) != 0;
}
