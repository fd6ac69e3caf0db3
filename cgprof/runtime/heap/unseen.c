#include "runtime/heap/unseen.h"

#include "base/memory.h"
#include "base/warnings.h"
#include "cgprof_format.h"
#include "options/options.h"
#include "runtime/heap/pools.h"
#include "runtime/state/tracking.h"

enum {
    START_UP_INSTRUCTIONS = 10000000
};

RustEvidence unseen_rust;

static Bool has_warned, has_allocator, has_taken_memory, rust_has_called_allocator;

/* One reason is enough. */
#define WARN(...)                                                                                  \
    do {                                                                                           \
        if (!has_warned)                                                                           \
            warning_add(memory_format(CGPROF_WARNING_UNSEEN_HEAP __VA_ARGS__));                    \
        has_warned = True;                                                                         \
    } while (0)

static Bool allocates(const Allocator *allocator)
{
    return allocator != NULL && allocator->size != 0;
}

void unseen_note_allocator(const Edge *edge)
{
    const Allocator *allocator = edge->callee->allocator;
    if (allocator->kind == ALLOCATOR_GO)
        WARN("cgprof cannot watch Go's allocator");
    has_allocator |= allocates(allocator);
    rust_has_called_allocator |=
        allocates(allocator) && edge->site->function->object->has_rust_code;
}

/* As a thread ends, glibc calls free for the blocks in its cache, which the program has freed. */
static Bool is_part_of_libc(const Function *function)
{
    return function->object->is_libc || function->object->is_loader ||
           VG_(string_match)("*_thread_freeres*", function->name->text) ||
           VG_(string_match)("tcache_thread_shutdown*", function->name->text);
}

void unseen_note_unknown_block(const Site *site)
{
    if (!has_warned && !tracking_has_gaps() && !is_part_of_libc(site->function))
        WARN("%s frees a block that cgprof did not see allocated. If that is no bug, name the "
             "function that allocated it with --allocator=",
             site->function->name->text);
}

void unseen_note_reused_block(const Site *site)
{
    if (!tracking_has_gaps())
        WARN("%s is given memory that cgprof did not see freed, so frees are too few and the peak "
             "too high. Name the function that frees it with --deallocator=",
             site->function->name->text);
}

void unseen_note_inlined_code(const Function *function, SourceId id)
{
    for (const Source *source = source_get(id); !has_warned && source->inlined != NULL;
         source = source_get(source->call)) {
        if (patterns_match_function(source->inlined->text, RULE_ALLOCATOR).rules != 0)
            WARN("%s is inlined into %s, where its calls cannot be seen. Declare a function that "
                 "it calls, or keep it from being inlined",
                 source->inlined->text, function->name->text);
    }
}

void unseen_note_clone(const Function *clone)
{
    WARN("%s is a copy of a declared function, whose arguments the compiler may have changed. "
         "Declare it by its full name",
         clone->name->text);
}

void unseen_note_new_memory(void)
{
    has_taken_memory = True;
}

static Bool names_allocator(const Symbol *symbol)
{
    return allocates(allocator_of(symbol));
}

static Bool any_object(Bool (*test)(const Object *object))
{
    const Object *object = objects_first();
    while (object != NULL && !test(object))
        object = object->next;
    return object != NULL;
}

static Bool is_libc(const Object *object)
{
    return object->is_libc;
}

static Bool is_stripped_rust_program(const Object *object)
{
    return object->is_executable && object->has_rust_code && object->is_stripped;
}

/* Rust's start-up calls main through this function, which is never inlined. */
static Bool rust_has_started(void)
{
    for (UInt id = 1; id < functions_end(); id++) {
        const Function *function = function_get(id);
        if (function->object->has_rust_code &&
            VG_(strstr)(function->name->text, "__rust_begin_short_backtrace") != NULL)
            return True;
    }
    return any_object(is_stripped_rust_program);
}

/* An allocator that calls a known one is seen there, inlined or not. Any other is seen only at the
 * entry points, and only the marker can tell whether every allocation came through those. Rust's
 * start-up allocates, so a program with no call at all has had every one inlined or stripped. */
static Bool rust_hides_allocations(Bool has_ended)
{
    const ULong under_way = has_ended ? 0 : VG_N_THREADS; /* between the marker and the entry */
    if (unseen_rust.has_own_allocator)
        return unseen_rust.announced == 0 ||
               unseen_rust.announced > unseen_rust.entered + under_way;
    return !rust_has_called_allocator && !pools_are_used &&
           (unseen_rust.announced > under_way || (!tracking_has_gaps() && rust_has_started()));
}

void unseen_review(Bool has_ended)
{
    /* That nothing has been called means nothing while the program is still starting. */
    const Bool is_starting = !has_ended && live->shared.clock[EVENT_IR] < START_UP_INSTRUCTIONS;
    if (!options.heap || has_warned || is_starting)
        return;
    if (rust_hides_allocations(has_ended))
        WARN("this Rust program's global allocator is inlined or has no symbol. Mark its methods "
             "#[inline(never)], keep the symbols, and name the methods with --allocator= and "
             "--deallocator=");
    if (has_taken_memory && !has_allocator && !pools_are_used)
        has_allocator = any_object(is_libc) || symbols_any(NULL, names_allocator);
    if (has_taken_memory && !has_allocator && !pools_are_used)
        WARN("the program takes memory from the system, but has no allocator that cgprof knows. "
             "If it is stripped, keep its symbols; else name its allocator with --allocator=");
}
