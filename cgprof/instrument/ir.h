/* Short ways to append flat VEX IR to a superblock. Expressions in and out are atoms. */
#ifndef CGPROF_INSTRUMENT_IR_H
#define CGPROF_INSTRUMENT_IR_H

#include "runtime/state/live.h"

#define GUEST_OFFSET(field) ((Int)offsetof(Guest, field))

typedef void AnyHelper(void);

IRExpr *ir_word(UWord value);
IRExpr *ir_pointer(const void *pointer);
IRExpr *ir_assign(IRSB *out, IRType type, IRExpr *expression);
IRExpr *ir_get(IRSB *out, Int offset);
void ir_put(IRSB *out, Int offset, IRExpr *value);
IRExpr *ir_add(IRSB *out, IRExpr *value, Word addend);
IRExpr *ir_compare(IRSB *out, IROp operation, IRExpr *value, UWord constant);
/* The core chains an exit to a known address. Any other takes a look-up and an indirect jump. */
void ir_exit(IRSB *out, IRExpr *guard, Addr target);

/* Where control goes if it passes the side exit at `index`: 0 if that is not known. */
Addr ir_address_after(const IRSB *in, Int index);

/* Calls helper(guest, subject) or helper(guest, subject, value). Guard and value can be NULL. */
void ir_call(IRSB *out, IRExpr *guard, AnyHelper *helper, const void *subject, IRExpr *value);
void ir_call_with(IRSB *out, IRExpr *guard, AnyHelper *helper, IRExpr **arguments);

#endif
