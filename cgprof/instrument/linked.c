#include "instrument/linked.h"

#include "instrument/ir.h"

/* A value is one part, or two of 64 bits each. */
typedef struct {
    IRType type;
    UInt count;
    IROp widen, narrow; /* to and from 64 bits, or Iop_INVALID */
} Parts;

static Parts parts_of(IRType type)
{
    switch (type) {
    case Ity_I8:
        return (Parts){type, 1, Iop_8Uto64, Iop_64to8};
    case Ity_I16:
        return (Parts){type, 1, Iop_16Uto64, Iop_64to16};
    case Ity_I32:
        return (Parts){type, 1, Iop_32Uto64, Iop_64to32};
    default:
        tl_assert(type == Ity_I64 || type == Ity_I128);
        return (Parts){Ity_I64, type == Ity_I128 ? 2 : 1, Iop_INVALID, Iop_INVALID};
    }
}

static IRExpr *convert(IRSB *out, IRType type, IROp operation, IRExpr *value)
{
    return operation != Iop_INVALID ? ir_assign(out, type, IRExpr_Unop(operation, value)) : value;
}

static IRExpr *combine(IRSB *out, IROp operation, IRExpr *left, IRExpr *right)
{
    return ir_assign(out, Ity_I64, IRExpr_Binop(operation, left, right));
}

static Int value_offset(UInt part)
{
    return GUEST_OFFSET(linked_value) + (Int)(part * sizeof(ULong));
}

static void load_linked(IRSB *out, IRTemp result, IRExpr *address)
{
    const Parts parts = parts_of(typeOfIRTemp(out->tyenv, result));
    IRExpr *values[2] = {NULL, NULL};
    for (UInt i = 0; i < parts.count; i++) {
        IRExpr *place = ir_add(out, address, (Word)(i * sizeof(ULong)));
        values[i] = ir_assign(out, parts.type, IRExpr_Load(Iend_LE, parts.type, place));
        ir_put(out, value_offset(i), convert(out, Ity_I64, parts.widen, values[i]));
    }
    ir_put(out, GUEST_OFFSET(linked_address), address);
    addStmtToIRSB(out, IRStmt_WrTmp(result, parts.count == 1 ? values[0]
                                                             : IRExpr_Binop(Iop_64HLto128,
                                                                            values[1], values[0])));
}

/* The IR has no swap under a condition, so without the link it puts back what it finds. */
static void store_conditional(IRSB *out, IRTemp result, IRExpr *address, IRExpr *value)
{
    static const IROp halves[] = {Iop_128to64, Iop_128HIto64};
    const Parts parts = parts_of(typeOfIRExpr(out->tyenv, value));
    IRExpr *difference =
        combine(out, Iop_Xor64, ir_get(out, GUEST_OFFSET(linked_address)), address);
    IRExpr *is_linked = ir_compare(out, Iop_CmpEQ64, difference, 0);
    IRExpr *linked[2] = {NULL, NULL}, *expected[2] = {NULL, NULL}, *stored[2] = {NULL, NULL};
    IRTemp found[2] = {IRTemp_INVALID, IRTemp_INVALID};
    for (UInt i = 0; i < parts.count; i++) {
        IRExpr *wanted = convert(out, Ity_I64, parts.count == 2 ? halves[i] : parts.widen, value);
        linked[i] = ir_get(out, value_offset(i));
        expected[i] = convert(out, parts.type, parts.narrow, linked[i]);
        stored[i] = convert(out, parts.type, parts.narrow,
                            ir_assign(out, Ity_I64, IRExpr_ITE(is_linked, wanted, linked[i])));
        found[i] = newIRTemp(out->tyenv, parts.type);
    }
    addStmtToIRSB(out, IRStmt_CAS(mkIRCAS(found[1], found[0], Iend_LE, address, expected[1],
                                          expected[0], stored[1], stored[0])));
    for (UInt i = 0; i < parts.count; i++) {
        IRExpr *old = convert(out, Ity_I64, parts.widen, IRExpr_RdTmp(found[i]));
        IRExpr *was = convert(out, Ity_I64, parts.widen, expected[i]);
        difference = combine(out, Iop_Or64, difference, combine(out, Iop_Xor64, old, was));
    }
    ir_put(out, GUEST_OFFSET(linked_address), ir_word(0));
    addStmtToIRSB(out, IRStmt_WrTmp(result, ir_compare(out, Iop_CmpEQ64, difference, 0)));
}

void linked_append(IRSB *out, const IRStmt *statement)
{
    if (statement->tag == Ist_MBE)
        ir_put(out, GUEST_OFFSET(linked_address), ir_word(0));
    else if (statement->Ist.LLSC.storedata == NULL)
        load_linked(out, statement->Ist.LLSC.result, statement->Ist.LLSC.addr);
    else
        store_conditional(out, statement->Ist.LLSC.result, statement->Ist.LLSC.addr,
                          statement->Ist.LLSC.storedata);
}
