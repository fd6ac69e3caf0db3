#include "model/allocators.h"

typedef struct {
    const HChar *name;
    Allocator allocator;
} Signature;

/* These also go by the library prefixes below. */
static const Signature standard[] = {
    {"malloc", ALLOCATOR_MALLOC},
    {"valloc", ALLOCATOR_MALLOC},
    {"pvalloc", ALLOCATOR_MALLOC},
    {"mallocx", ALLOCATOR_MALLOC},
    {"calloc", ALLOCATOR_CALLOC},
    {"memalign", ALLOCATOR_MEMALIGN},
    {"aligned_alloc", ALLOCATOR_MEMALIGN},
    {"posix_memalign", ALLOCATOR_POSIX_MEMALIGN},
    {"realloc", ALLOCATOR_REALLOC},
    {"rallocx", ALLOCATOR_REALLOC},
    {"reallocarray", ALLOCATOR_REALLOCARRAY},
    {"free", ALLOCATOR_FREE},
    {"cfree", ALLOCATOR_FREE},
    {"free_sized", ALLOCATOR_FREE},
    {"free_aligned_sized", ALLOCATOR_FREE},
    {"dallocx", ALLOCATOR_FREE},
    {"sdallocx", ALLOCATOR_FREE},
};

static const HChar *const library_prefixes[] = {"", "__libc_", "je_", "_rjem_", "mi_"};

static const Signature mimalloc_only[] = {
    {"mi_zalloc", ALLOCATOR_MALLOC},         {"mi_malloc_small", ALLOCATOR_MALLOC},
    {"mi_zalloc_small", ALLOCATOR_MALLOC},   {"mi_malloc_aligned", ALLOCATOR_MALLOC},
    {"mi_zalloc_aligned", ALLOCATOR_MALLOC}, {"mi_new", ALLOCATOR_MALLOC},
    {"mi_new_nothrow", ALLOCATOR_MALLOC},    {"mi_new_aligned", ALLOCATOR_MALLOC},
    {"mi_mallocn", ALLOCATOR_CALLOC},        {"mi_new_n", ALLOCATOR_CALLOC},
    {"mi_calloc_aligned", ALLOCATOR_CALLOC}, {"mi_realloc_aligned", ALLOCATOR_REALLOC},
    {"mi_rezalloc", ALLOCATOR_REALLOC},      {"mi_reallocn", ALLOCATOR_REALLOCARRAY},
    {"mi_recalloc", ALLOCATOR_REALLOCARRAY}, {"mi_free_size", ALLOCATOR_FREE},
    {"mi_free_aligned", ALLOCATOR_FREE},     {"mi_free_size_aligned", ALLOCATOR_FREE},
};

static const Signature out_of_memory[] = {
    {"_ZSt15get_new_handlerv", ALLOCATOR_OUT_OF_MEMORY},
    {"__cxa_allocate_exception", ALLOCATOR_OUT_OF_MEMORY},
};

static const Signature operators[] = {
    {"_Znwm", ALLOCATOR_MALLOC},
    {"_Znam", ALLOCATOR_MALLOC},
    {"_ZdlPv", ALLOCATOR_FREE},
    {"_ZdaPv", ALLOCATOR_FREE},
};

/* A versioned symbol is NAME@VERSION. */
static Bool is_end(const HChar *rest)
{
    return *rest == '\0' || *rest == '@';
}

static Bool skip(const HChar **text, const HChar *prefix)
{
    if (**text != prefix[0] && prefix[0] != '\0')
        return False;
    const SizeT length = VG_(strlen)(prefix);
    if (!VG_STREQN(length, *text, prefix))
        return False;
    *text += length;
    return True;
}

static Allocator look_up(const HChar *name, const Signature *signatures, SizeT count)
{
    for (SizeT i = 0; i < count; i++) {
        const HChar *rest = name;
        if (skip(&rest, signatures[i].name) && is_end(rest))
            return signatures[i].allocator;
    }
    return ALLOCATOR_NONE;
}

/* Sized, aligned and nothrow forms allocate or free. Placement forms do neither. */
static Allocator look_up_operator(const HChar *name)
{
    for (SizeT i = 0; i < COUNT_OF(operators); i++) {
        if (!skip(&name, operators[i].name))
            continue;
        if (operators[i].allocator == ALLOCATOR_FREE)
            skip(&name, "m");
        skip(&name, "St11align_val_t");
        skip(&name, "RKSt9nothrow_t");
        return is_end(name) ? operators[i].allocator : ALLOCATOR_NONE;
    }
    return ALLOCATOR_NONE;
}

static Allocator allocator_named(const HChar *name)
{
    Allocator allocator = look_up_operator(name);
    for (SizeT i = 0; allocator == ALLOCATOR_NONE && i < COUNT_OF(library_prefixes); i++) {
        const HChar *rest = name;
        if (skip(&rest, library_prefixes[i]))
            allocator = look_up(rest, standard, COUNT_OF(standard));
    }
    if (allocator == ALLOCATOR_NONE)
        allocator = look_up(name, out_of_memory, COUNT_OF(out_of_memory));
    return allocator != ALLOCATOR_NONE ? allocator
                                       : look_up(name, mimalloc_only, COUNT_OF(mimalloc_only));
}

Allocator allocator_of(const Symbol *symbol)
{
    Allocator allocator = allocator_named(symbol->name);
    for (const HChar **alias = symbol->aliases;
         allocator == ALLOCATOR_NONE && alias != NULL && *alias != NULL; alias++)
        allocator = allocator_named(*alias);
    return allocator;
}
