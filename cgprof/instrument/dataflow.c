#include "instrument/dataflow.h"

#include "instrument/ir.h"
#include "instrument/uop_kinds.h"

/* What a temporary is made from. With no work and one input at most, it is just that input. */
typedef struct {
    Cell inputs[UOP_INPUTS];
    UChar work;            /* a UopKind */
    Bool is_stack_pointer; /* plus a constant */
    Bool is_used;          /* by its own instruction */
} Flow;

typedef struct {
    Cell cell;
    Bool is_low; /* the part starts at the register's first byte */
} RegisterPart;

static const IRSB *in;
static XArray *items;
static Flow *flows;
static Int flow_capacity, position;
static Cell registers[ARCH_REGISTER_END], next_cell;

/* The instruction at hand. */
static struct {
    Word item;
    Int statement; /* the first that is not yet finished with */
    Addr address, end;
    Word computation; /* the item of its uop that computes, or 0 */
    Bool is_written[ARCH_REGISTER_END];
    Bool is_string, is_vector, is_atomic, has_access, stores, has_exit, follows_flags;
} current;

static RegisterPart register_part(UInt offset)
{
    for (UInt i = 0; i < COUNT_OF(arch_register_files); i++) {
        const RegisterFile *file = &arch_register_files[i];
        const UInt distance = offset - file->offset, index = distance / file->size;
        if (index < file->end - file->first)
            return (RegisterPart){file->first + index, distance % file->size == 0};
    }
    return (RegisterPart){ARCH_NO_REGISTER, True};
}

static UopKind helper_uop(const IRCallee *helper)
{
    for (UInt i = 0; i < COUNT_OF(arch_helper_uops); i++) {
        if (VG_(strstr)(helper->name, arch_helper_uops[i].part) != NULL)
            return arch_helper_uops[i].kind;
    }
    return UOP_ALU;
}

static DataflowItem *item_at(Word index)
{
    return VG_(indexXA)(items, index);
}

static DataflowItem *add_item(ItemKind kind)
{
    return item_at(VG_(addToXA)(items, &(DataflowItem){.kind = kind, .statement = position}));
}

/* In a very long superblock the oldest cells are used again. */
static Cell take_cell(void)
{
    next_cell = next_cell < ARCH_REGISTER_END ? ARCH_REGISTER_END : next_cell;
    return next_cell++;
}

/* With too many, the last input gives way. */
static void add_input(Cell *inputs, UInt room, Cell cell)
{
    UInt i = 0;
    while (i + 1 < room && inputs[i] != CELL_CONSTANT && inputs[i] != cell)
        i++;
    if (cell != CELL_CONSTANT)
        inputs[i] = cell;
}

static void merge(Flow *into, Flow flow)
{
    for (UInt i = 0; i < UOP_INPUTS; i++)
        add_input(into->inputs, UOP_INPUTS, flow.inputs[i]);
    into->work = VG_MAX(into->work, flow.work);
}

static Flow use(const IRExpr *atom)
{
    if (atom == NULL || atom->tag != Iex_RdTmp)
        return (Flow){0};
    flows[atom->Iex.RdTmp.tmp].is_used = True;
    return flows[atom->Iex.RdTmp.tmp];
}

static DataflowItem *add_uop(UopKind kind, Flow flow)
{
    DataflowItem *item = add_item(ITEM_UOP);
    item->uop.uop = (Uop){.kind = kind, .result = take_cell()};
    VG_(memcpy)(item->uop.uop.inputs, flow.inputs, sizeof flow.inputs);
    return item;
}

static Bool is_copy(Flow flow)
{
    return flow.work == UOP_NONE && flow.inputs[1] == CELL_CONSTANT;
}

/* Has the instruction's one computation produce the value, unless it is there already. */
static Cell compute(Flow flow)
{
    if (is_copy(flow) || current.is_string)
        return flow.inputs[0];
    if (current.computation == 0) {
        add_uop(current.is_vector ? UOP_VECTOR : UOP_ALU, (Flow){0});
        current.computation = VG_(sizeXA)(items) - 1;
    }
    Uop *uop = &item_at(current.computation)->uop.uop;
    uop->kind = VG_MAX(uop->kind, flow.work);
    for (UInt i = 0; i < UOP_INPUTS; i++) {
        if (flow.inputs[i] != uop->result)
            add_input(uop->inputs, UOP_INPUTS, flow.inputs[i]);
    }
    return uop->result;
}

static Flow add_access(UopKind kind, IRExpr *address, IRExpr *guard, IRType type, Cell value)
{
    const Flow place = use(address);
    const Bool is_store = kind == UOP_STORE;
    if (kind != UOP_ATOMIC && current.is_string)
        kind = is_store ? UOP_STRING_STORE : UOP_STRING_LOAD;
    else if (kind != UOP_ATOMIC && current.is_vector)
        kind = is_store ? UOP_STORE_VECTOR : UOP_LOAD_VECTOR;
    DataflowItem *item = add_uop(kind, (Flow){.inputs = {value, place.inputs[0], place.inputs[1]}});
    item->uop.uop.size = sizeofIRType(type);
    item->uop.address = address;
    item->uop.guard = guard;
    tl_assert(item->uop.uop.size <= UOP_MAX_SIZE);
    current.stores |= is_store;
    return (Flow){.inputs = {item->uop.uop.result}};
}

static void add_store(IRExpr *address, IRExpr *guard, const IRExpr *value)
{
    add_access(UOP_STORE, address, guard, typeOfIRExpr(in->tyenv, value), compute(use(value)));
}

static Flow work_on(UopKind work, IRExpr *const *operands, UInt count)
{
    Flow flow = {.work = work};
    for (UInt i = 0; i < count && operands[i] != NULL; i++)
        merge(&flow, use(operands[i]));
    return flow;
}

static Flow flow_of_binary(const IRExpr *value, IRType type)
{
    const IROp operation = value->Iex.Binop.op;
    IRExpr *const operands[] = {value->Iex.Binop.arg1, value->Iex.Binop.arg2};
    const Flow base = use(operands[0]);
    const Bool is_step =
        (operation == Iop_Add64 || operation == Iop_Sub64) && operands[1]->tag == Iex_Const;
    Flow flow = work_on(is_step && base.is_stack_pointer ? UOP_NONE : uop_kind_of(operation, type),
                        operands, 2);
    flow.is_stack_pointer = is_step && base.is_stack_pointer;
    return flow;
}

/* VEX moves a comparison's work into the instruction that uses its flags. */
static Flow flow_of_choice(const IRExpr *value)
{
    Flow condition = use(value->Iex.ITE.cond);
    if (!is_copy(condition) && current.computation == 0)
        condition = (Flow){.inputs = {add_uop(UOP_ALU, condition)->uop.uop.result}};
    Flow flow = work_on(UOP_ALU, (IRExpr *[]){value->Iex.ITE.iftrue, value->Iex.ITE.iffalse}, 2);
    merge(&flow, condition);
    return flow;
}

static Flow flow_of_register(Int offset)
{
    return (Flow){.inputs = {registers[register_part(offset).cell]},
                  .is_stack_pointer = offset == ARCH_SP_OFFSET};
}

static Bool holds_values(const IRRegArray *array)
{
    return array->elemTy != Ity_I8; /* and not their tags */
}

static Flow flow_of(IRExpr *value, IRType type)
{
    switch (value->tag) {
    case Iex_Get:
        return flow_of_register(value->Iex.Get.offset);
    case Iex_GetI:
        return (Flow){.inputs = {holds_values(value->Iex.GetI.descr)
                                     ? registers[ARCH_REGISTER_ARRAY]
                                     : CELL_CONSTANT}};
    case Iex_Load:
        return add_access(UOP_LOAD, value->Iex.Load.addr, NULL, type, CELL_CONSTANT);
    case Iex_Unop:
        return work_on(uop_kind_of(value->Iex.Unop.op, type), &value->Iex.Unop.arg, 1);
    case Iex_Binop:
        return flow_of_binary(value, type);
    case Iex_Triop: {
        const IRTriop *it = value->Iex.Triop.details;
        return work_on(uop_kind_of(it->op, type), (IRExpr *[]){it->arg1, it->arg2, it->arg3}, 3);
    }
    case Iex_Qop: {
        const IRQop *it = value->Iex.Qop.details;
        return work_on(uop_kind_of(it->op, type),
                       (IRExpr *[]){it->arg1, it->arg2, it->arg3, it->arg4}, 4);
    }
    case Iex_ITE:
        return flow_of_choice(value);
    case Iex_CCall:
        return work_on(helper_uop(value->Iex.CCall.cee), value->Iex.CCall.args, ~0U);
    default:
        return use(value);
    }
}

static void define(IRTemp temporary, Flow flow)
{
    flow.is_used = False;
    if (temporary != IRTemp_INVALID)
        flows[temporary] = flow;
}

/* VEX writes a vector in pieces, and they all count. */
static void write_register(RegisterPart part, const IRExpr *value)
{
    Flow flow = use(value);
    if (part.cell == ARCH_NO_REGISTER)
        return;
    flow = (Flow){.inputs = {compute(flow)}};
    if (!part.is_low || (part.cell >= ARCH_FIRST_VECTOR && current.is_written[part.cell]))
        merge(&flow, (Flow){.inputs = {registers[part.cell]}});
    registers[part.cell] = compute(flow);
    current.is_written[part.cell] = True;
}

static IRTemp temporary_defined_by(const IRStmt *statement)
{
    return statement->tag == Ist_WrTmp   ? statement->Ist.WrTmp.tmp
           : statement->tag == Ist_LLSC  ? statement->Ist.LLSC.result
           : statement->tag == Ist_Dirty ? statement->Ist.Dirty.details->tmp
                                         : IRTemp_INVALID;
}

/* A temporary that its instruction has no use for is there for a later one, since VEX has dropped
 * what is dead. From here on each is a single cell. */
static void finish_temporaries(void)
{
    for (UInt pass = 0; pass < 2; pass++) {
        for (Int i = current.statement; i < position; i++) {
            const IRTemp temporary = temporary_defined_by(in->stmts[i]);
            if (temporary == IRTemp_INVALID || flows[temporary].is_used != (pass == 1))
                continue;
            Flow *flow = &flows[temporary];
            const Cell cell = pass == 0 || (current.computation != 0 && !flow->is_stack_pointer)
                                  ? compute(*flow)
                                  : flow->inputs[0];
            *flow = (Flow){.inputs = {cell}, .is_stack_pointer = flow->is_stack_pointer};
        }
    }
    current.statement = position;
}

static Bool touches_vectors(const IRStmt *statement)
{
    const IRExpr *value = statement->tag == Ist_WrTmp   ? statement->Ist.WrTmp.data
                          : statement->tag == Ist_Store ? statement->Ist.Store.data
                                                        : NULL;
    const Int offset = statement->tag == Ist_Put                ? statement->Ist.Put.offset
                       : value != NULL && value->tag == Iex_Get ? value->Iex.Get.offset
                                                                : ARCH_IP_OFFSET;
    return register_part(offset).cell >= ARCH_FIRST_VECTOR ||
           (value != NULL && typeOfIRExpr(in->tyenv, value) > Ity_I128);
}

static Bool is_access(const IRStmt *statement)
{
    return statement->tag == Ist_Store || statement->tag == Ist_CAS || statement->tag == Ist_LLSC ||
           (statement->tag == Ist_WrTmp && statement->Ist.WrTmp.data->tag == Iex_Load);
}

/* VEX has unrolled a loop, and a trace must not go round. The registers stay where they are. */
static void go_back_to(Addr address)
{
    if (current.end == 0 || item_at(VG_(sizeXA)(items) - 1)->kind == ITEM_EXIT)
        return;
    DataflowItem *item = add_item(ITEM_EXIT);
    item->exit.ending = current.has_exit ? END_NONE : END_JUMP;
    item->exit.next = ir_word(address);
    item->exit.always_copies = True;
}

static void start_instruction(Addr address, UInt length)
{
    if (address != current.end)
        go_back_to(address);
    const StringKind string = arch_string_kind(address, length);
    const Bool follows_flags =
        (current.is_written[ARCH_FIRST_FLAGS] || current.is_written[ARCH_FIRST_FLAGS + 1]) &&
        !current.stores;
    DataflowItem *item = add_item(ITEM_INSTRUCTION);
    current = (__typeof__(current)){.item = VG_(sizeXA)(items) - 1,
                                    .statement = position,
                                    .address = address,
                                    .end = address + length,
                                    .is_string = string != STRING_NONE,
                                    .follows_flags = follows_flags};
    item->instruction.address = address;
    item->instruction.length = length;
    item->instruction.slots = !current.is_string;
    if (string == STRING_SCAN)
        add_uop(UOP_MICROCODE, (Flow){0});
    for (Int i = position + 1; i < in->stmts_used && in->stmts[i]->tag != Ist_IMark; i++) {
        current.is_vector = current.is_vector || touches_vectors(in->stmts[i]);
        current.has_access |= is_access(in->stmts[i]);
    }
}

/* The copies must behave as if they were all made at once. */
static DataflowItem *add_exit(TraceEnd ending, IRExpr *next, Cell flags)
{
    DataflowItem *item = add_item(ITEM_EXIT);
    item->exit.ending = ending;
    item->exit.next = next;
    Cell sources[ARCH_REGISTER_END];
    for (UInt to = 0; to < ARCH_REGISTER_END; to++) {
        /* Flags hardly ever outlive a superblock, except for a second branch on the same ones. */
        const Bool is_flags = ARCH_FIRST_FLAGS <= to && to < ARCH_FIRST_VECTOR;
        sources[to] = !is_flags                                          ? registers[to]
                      : to == ARCH_FIRST_FLAGS && flags != CELL_CONSTANT ? flags
                                                                         : to;
        const Cell from = sources[to];
        if (from < to && sources[from] != from) {
            sources[to] = take_cell();
            item->exit.copies[item->exit.copy_count++] = (CellCopy){sources[to], from};
        }
    }
    for (UInt to = 1; to < ARCH_REGISTER_END; to++) {
        if (sources[to] != to)
            item->exit.copies[item->exit.copy_count++] = (CellCopy){to, sources[to]};
    }
    return item;
}

static Bool has_no_effect(const IRStmt *statement)
{
    return statement->tag == Ist_NoOp ||
           (statement->tag == Ist_Put && statement->Ist.Put.offset == ARCH_IP_OFFSET);
}

/* Returns whether it is the superblock's last deed. */
static Bool visit_side_exit(const IRStmt *exit)
{
    /* An atomic instruction has an exit by which it tries again. */
    if (exit->Ist.Exit.jk != Ijk_Boring || current.is_atomic)
        return False;
    const Flow condition = use(exit->Ist.Exit.guard);
    finish_temporaries();
    const Cell flags =
        current.is_string ? CELL_CONSTANT : add_uop(UOP_BRANCH, condition)->uop.uop.result;
    if (current.follows_flags && !current.has_exit) /* the two fuse */
        item_at(current.item)->instruction.slots = 0;
    current.has_exit = True;
    const TraceEnd ending = !current.is_string                           ? END_CONDITIONAL
                            : exit->Ist.Exit.dst->Ico.U64 == current.end ? END_STRING
                                                                         : END_NONE;
    DataflowItem *item = add_exit(ending, IRExpr_Const(exit->Ist.Exit.dst), flags);
    item->exit.guard = exit->Ist.Exit.guard;
    item->exit.otherwise = ir_address_after(in, position);
    Int after = position + 1;
    while (after < in->stmts_used && has_no_effect(in->stmts[after]))
        after++;
    return item->exit.always_copies = after == in->stmts_used && in->jumpkind == Ijk_Boring &&
                                      in->next->tag == Iex_Const && !current.is_string;
}

static void visit_final_exit(void)
{
    const IRJumpKind kind = in->jumpkind;
    const Bool is_direct = in->next->tag == Iex_Const;
    TraceEnd ending = END_NONE;
    if (kind == Ijk_Ret)
        ending = END_RETURN;
    else if (kind == Ijk_Call)
        ending = is_direct ? END_CALL : END_INDIRECT_CALL;
    else if (kind == Ijk_Boring && !is_direct)
        ending = END_INDIRECT_JUMP;
    else if (kind == Ijk_Boring && !current.has_exit && !current.is_string &&
             in->next->Iex.Const.con->Ico.U64 != current.end)
        ending = END_JUMP;
    const Flow target = use(in->next);
    finish_temporaries();
    if (ending >= END_RETURN)
        add_uop(UOP_BRANCH, target);
    else if (kind == Ijk_Sys_syscall || kind == Ijk_Yield)
        add_uop(kind == Ijk_Yield ? UOP_PAUSE : UOP_SYSCALL, (Flow){0});
    add_exit(ending, in->next, CELL_CONSTANT)->exit.always_copies = True;
}

static void visit_helper(const IRDirty *helper)
{
    const Flow flow = work_on(helper_uop(helper->cee), helper->args, ~0U);
    const Cell result =
        flow.work == UOP_SERIALIZE ? add_uop(UOP_SERIALIZE, flow)->uop.uop.result : compute(flow);
    define(helper->tmp, (Flow){.inputs = {result}});
}

/* The pair costs what one atomic instruction does. */
static void visit_linked(const IRStmt *statement)
{
    const IRTemp result = statement->Ist.LLSC.result;
    const IRExpr *stored = statement->Ist.LLSC.storedata;
    define(result, stored == NULL
                       ? add_access(UOP_LOAD, statement->Ist.LLSC.addr, NULL,
                                    typeOfIRTemp(in->tyenv, result), CELL_CONSTANT)
                       : add_access(UOP_ATOMIC, statement->Ist.LLSC.addr, NULL,
                                    typeOfIRExpr(in->tyenv, stored), compute(use(stored))));
}

static void visit_swap(const IRCAS *swap)
{
    current.is_atomic = True;
    Flow value = use(swap->dataLo);
    merge(&value, use(swap->expdLo));
    const Flow old = add_access(UOP_ATOMIC, swap->addr, NULL, typeOfIRExpr(in->tyenv, swap->dataLo),
                                compute(value));
    define(swap->oldLo, old);
    define(swap->oldHi, old);
}

static void visit(const IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_IMark:
        finish_temporaries();
        start_instruction(statement->Ist.IMark.addr,
                          VG_MAX(statement->Ist.IMark.len, VG_MIN_INSTR_SZB));
        break;
    case Ist_WrTmp:
        define(
            statement->Ist.WrTmp.tmp,
            flow_of(statement->Ist.WrTmp.data, typeOfIRTemp(in->tyenv, statement->Ist.WrTmp.tmp)));
        break;
    case Ist_Put:
        write_register(register_part(statement->Ist.Put.offset), statement->Ist.Put.data);
        break;
    case Ist_PutI:
        write_register((RegisterPart){holds_values(statement->Ist.PutI.details->descr)
                                          ? ARCH_REGISTER_ARRAY
                                          : ARCH_NO_REGISTER,
                                      True},
                       statement->Ist.PutI.details->data);
        break;
    case Ist_Store:
        add_store(statement->Ist.Store.addr, NULL, statement->Ist.Store.data);
        break;
    case Ist_StoreG: {
        const IRStoreG *store = statement->Ist.StoreG.details;
        add_store(store->addr, store->guard, store->data);
        break;
    }
    case Ist_LoadG: {
        const IRLoadG *load = statement->Ist.LoadG.details;
        IRType widened, loaded;
        typeOfIRLoadGOp(load->cvt, &widened, &loaded);
        define(load->dst, add_access(UOP_LOAD, load->addr, load->guard, loaded, CELL_CONSTANT));
        break;
    }
    case Ist_CAS:
        visit_swap(statement->Ist.CAS.details);
        break;
    case Ist_Dirty:
        visit_helper(statement->Ist.Dirty.details);
        break;
    case Ist_LLSC:
        visit_linked(statement);
        break;
    case Ist_MBE:
        /* VEX also puts one beside an access that acquires or releases, which waits for less. */
        if (!current.has_access)
            add_uop(UOP_FENCE, (Flow){0});
        break;
    default:
        break;
    }
}

const DataflowItem *dataflow_of(const IRSB *superblock, UInt *count)
{
    in = superblock;
    if (items == NULL)
        items = array_new(sizeof(DataflowItem));
    VG_(dropTailXA)(items, VG_(sizeXA)(items));
    if (in->tyenv->types_used >= flow_capacity) {
        flow_capacity = 2 * in->tyenv->types_used + 1;
        flows = VG_(realloc)("cgprof.flows", flows, flow_capacity * sizeof *flows);
    }
    VG_(memset)(flows, 0, in->tyenv->types_used * sizeof *flows);
    for (UInt i = 0; i < ARCH_REGISTER_END; i++)
        registers[i] = i;
    next_cell = 0;

    for (position = 0; in->stmts[position]->tag != Ist_IMark;) /* the core's own preamble */
        position++;
    current = (__typeof__(current)){.statement = position};
    Bool is_over = False;
    for (; !is_over && position < in->stmts_used; position++) {
        if (in->stmts[position]->tag == Ist_Exit)
            is_over = visit_side_exit(in->stmts[position]);
        else
            visit(in->stmts[position]);
    }
    if (!is_over)
        visit_final_exit();
    *count = VG_(sizeXA)(items);
    return item_at(0);
}
