#include "model/code/functions.h"

#include "arch.h"
#include "base/memory.h"
#include "model/code/perf_map.h"
#include "options/options.h"

/* The function that code at an offset belongs to: its start, a cold part, or code without bounds.
 */
typedef struct {
    VgHashNode node; /* the key is the offset */
    const Object *object;
    Function *function;
    Bool is_guess; /* it follows a call, which may never return */
} Piece;

static VgHashTable *pieces;
static XArray *functions;

Bool function_is_on_stack[MAX_FUNCTIONS];

static Word differ(const void *a, const void *b)
{
    return ((const Piece *)a)->object != ((const Piece *)b)->object;
}

static Piece *intern_piece(const Mapping *mapping, Addr address)
{
    if (pieces == NULL)
        pieces = VG_(HT_construct)("cgprof.pieces");
    const Piece wanted = {.node.key = address - mapping->image.bias, .object = mapping->object};
    Piece *piece = VG_(HT_gen_lookup)(pieces, &wanted, differ);
    if (piece == NULL) {
        piece = memory_permanent(sizeof *piece);
        *piece = wanted;
        VG_(HT_add_node)(pieces, piece);
    }
    return piece;
}

static Function *new_function(const Mapping *mapping, Addr start, const HChar *name)
{
    if (functions == NULL)
        functions = array_new(sizeof(Function *));
    Function *function = memory_permanent(sizeof *function);
    function->name = name_intern(name);
    function->id = VG_(addToXA)(functions, &function) + 1;
    tl_assert2(function->id < MAX_FUNCTIONS, "too much code: cgprof can follow 2^24 functions");
    function->object = mapping->object;
    function->offset = start - mapping->image.bias;
    function->entry_source = source_at(mapping, start);
    function->file = source_outermost(function->entry_source)->file;
    return function;
}

static Function *new_unnamed_function(const Mapping *mapping, Addr start)
{
    HChar name[sizeof "0x" + 2 * sizeof(Addr)];
    VG_(sprintf)(name, "0x%lx", start - mapping->image.bias);
    return new_function(mapping, start, name);
}

static Function *new_named_function(const Mapping *mapping, Addr start, const HChar *name)
{
    Function *function = new_function(mapping, start, name);
    if (options.rules_given & RULE_SKIP)
        function->is_skipped = patterns_match_function(function->name->text, RULE_SKIP).rules != 0;
    return function;
}

static Function *new_function_of_symbol(const Mapping *mapping, const Symbol *symbol)
{
    const HChar *name;
    if (!VG_(get_fnname)(VG_(current_DiEpoch)(), symbol->range.start, &name))
        name = symbol->name;
    Function *function = new_named_function(mapping, symbol->range.start, name);
    /* The loader's private malloc serves it alone, until the real one is ready. */
    if (options.heap && !mapping->object->is_loader)
        function->allocator = allocator_of(symbol);
    function->is_stub = arch_is_veneer(symbol->range.start); /* linkers name these */
    function->is_skipped |= function->is_stub && options.skip_plt;
    return function;
}

/* Compilers name it PARENT.cold or PARENT.cold.N, and only the parent jumps there. The jump is a
 * better guide than the name, which can be an alias, or that of two static functions. */
static Bool is_cold_part_of(const Symbol *symbol, const Mapping *mapping, const Function *jumper)
{
    return jumper != NULL && jumper->object == mapping->object &&
           (VG_(string_match)("*.cold", symbol->name) ||
            VG_(string_match)("*.cold.*", symbol->name));
}

static Bool is_stub(const Mapping *mapping, Addr address)
{
    return mapping_in_plt(mapping, address) ||
           (range_holds(mapping->image.code, address) && arch_is_in_stub(address));
}

static Function *unnamed_function_at(const Mapping *mapping, Addr address, Function *reached_from,
                                     Range *range)
{
    if (reached_from != NULL && reached_from->object != mapping->object)
        reached_from = NULL;
    const Bool from_stub = reached_from != NULL && reached_from->is_stub;
    Bool bounded = elf_image_function(&mapping->image, address, range);
    /* A jump through the GOT that a function reaches within itself is its tail call. */
    const Bool from_within = bounded && reached_from != NULL && !from_stub &&
                             reached_from->offset == range->start - mapping->image.bias;
    const Bool stub = !from_within && is_stub(mapping, address);
    if (stub || !bounded) { /* the unwind tables treat a whole PLT as one function */
        bounded = False;
        *range = (Range){address, address + 1};
    }

    Piece *piece = intern_piece(mapping, range->start);
    const Bool guessed_wrong = piece->is_guess && reached_from == NULL;
    piece->is_guess = False;
    if (piece->function != NULL && !guessed_wrong)
        return piece->function;
    if (!bounded && reached_from != NULL && stub == from_stub &&
        (!stub || piece->node.key - reached_from->offset < ARCH_PLT_ENTRY_SIZE))
        return piece->function = reached_from;
    piece->function = new_unnamed_function(mapping, range->start);
    piece->function->is_stub = stub;
    piece->function->is_skipped = stub && options.skip_plt;
    return piece->function;
}

Extent extent_at(Addr address, Function *reached_from)
{
    const Mapping *mapping = mapping_at(address);
    Extent extent = {.bias = mapping->image.bias};
    PerfMapEntry *named = mapping->object->path == name_unknown() ? perf_map_find(address) : NULL;
    if (named != NULL) {
        if (named->function == NULL)
            named->function = new_named_function(mapping, named->range.start, named->name->text);
        return (Extent){named->function, named->range, 0};
    }
    Symbol symbol;
    if (!mapping_symbol(mapping, address, &symbol)) {
        extent.function = unnamed_function_at(mapping, address, reached_from, &extent.range);
        return extent;
    }
    Piece *piece = intern_piece(mapping, symbol.range.start);
    if (piece->function == NULL)
        piece->function = is_cold_part_of(&symbol, mapping, reached_from)
                              ? reached_from
                              : new_function_of_symbol(mapping, &symbol);
    extent.function = piece->function;
    extent.range = symbol.range;
    return extent;
}

void extent_expect_return(const Extent *caller, Addr address)
{
    if (caller->range.end - caller->range.start > 1)
        return;
    const Mapping *mapping = mapping_at(address);
    Piece *piece = intern_piece(mapping, address);
    Symbol symbol;
    if (piece->function == NULL && !mapping_symbol(mapping, address, &symbol) &&
        !elf_image_function(&mapping->image, address, &symbol.range)) {
        piece->function = caller->function;
        piece->is_guess = True;
    }
}

Function *function_stand_in(const HChar *name)
{
    return new_function(mapping_at(0), 0, name);
}

/* The compiler may have dropped or split some of such a copy's arguments. */
static Bool is_clone(const HChar *name)
{
    return VG_(strstr)(name, ".constprop") != NULL || VG_(strstr)(name, ".isra") != NULL ||
           VG_(strstr)(name, ".part") != NULL;
}

void function_match_rules(Function *function)
{
    static const Allocator clone = {.kind = ALLOCATOR_CLONE};
    const HChar *name = function->name->text;
    const Matches heap = patterns_match_function(name, RULE_ALLOC_FN | RULE_ALLOCATOR);
    const Matches others =
        patterns_match_function(name, ~(UInt)(RULE_SKIP | RULE_ALLOC_FN | RULE_ALLOCATOR));
    function->is_wrapper = (heap.rules & RULE_ALLOC_FN) != 0;
    if (heap.allocator != NULL)
        function->allocator =
            heap.is_allocator_by_short_name && is_clone(name) ? &clone : heap.allocator;
    function->rules = others.rules;
    function->patterns = others.patterns;
    function->patterns_by_short_name = others.by_short_name;
    function->has_matched = True;
}

Function *function_get(UInt id)
{
    return ARRAY_AT(Function *, functions, id - 1);
}

UInt functions_end(void)
{
    return functions != NULL ? VG_(sizeXA)(functions) + 1 : 1;
}
