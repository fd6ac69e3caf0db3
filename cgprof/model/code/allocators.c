#include "model/code/allocators.h"

static const Allocator like_malloc = {ALLOCATOR_NATIVE, .size = 1};
static const Allocator like_calloc = {ALLOCATOR_NATIVE, .count = 1, .size = 2};
static const Allocator like_memalign = {ALLOCATOR_NATIVE, .size = 2};
static const Allocator like_posix_memalign = {ALLOCATOR_NATIVE, .result = 1, .size = 3};
static const Allocator like_realloc = {ALLOCATOR_NATIVE, .block = 1, .size = 2};
static const Allocator like_reallocarray = {ALLOCATOR_NATIVE, .block = 1, .count = 2, .size = 3};
static const Allocator like_free = {ALLOCATOR_NATIVE, .block = 1};
static const Allocator out_of_memory = {.kind = ALLOCATOR_OUT_OF_MEMORY};

typedef struct {
    const HChar *name;
    const Allocator *allocator;
} Signature;

/* These also go by the library prefixes below. */
static const Signature standard[] = {
    {"malloc", &like_malloc},
    {"valloc", &like_malloc},
    {"pvalloc", &like_malloc},
    {"mallocx", &like_malloc},
    {"calloc", &like_calloc},
    {"memalign", &like_memalign},
    {"aligned_alloc", &like_memalign},
    {"posix_memalign", &like_posix_memalign},
    {"realloc", &like_realloc},
    {"rallocx", &like_realloc},
    {"reallocarray", &like_reallocarray},
    {"free", &like_free},
    {"cfree", &like_free},
    {"free_sized", &like_free},
    {"free_aligned_sized", &like_free},
    {"dallocx", &like_free},
    {"sdallocx", &like_free},
    {0},
};

static const HChar *const library_prefixes[] = {"", "__libc_", "je_", "_rjem_", "mi_", "tc_"};

/* A name that ends in * is a prefix. The first match counts. */
static const Signature others[] = {
    {"mi_zalloc*", &like_malloc},
    {"mi_malloc_small", &like_malloc},
    {"mi_malloc_aligned*", &like_malloc},
    {"mi_new", &like_malloc},
    {"mi_new_nothrow", &like_malloc},
    {"mi_new_aligned*", &like_malloc},
    {"mi_mallocn", &like_calloc},
    {"mi_new_n", &like_calloc},
    {"mi_calloc_aligned*", &like_calloc},
    {"mi_realloc_aligned*", &like_realloc},
    {"mi_rezalloc*", &like_realloc},
    {"mi_reallocn", &like_reallocarray},
    {"mi_recalloc*", &like_reallocarray},
    {"mi_free_size*", &like_free},
    {"mi_free_aligned", &like_free},
    {"mi_heap_malloc", &like_memalign},
    {"mi_heap_zalloc", &like_memalign},
    {"mi_heap_calloc", &(const Allocator){ALLOCATOR_NATIVE, .count = 2, .size = 3}},
    {"mi_heap_realloc", &(const Allocator){ALLOCATOR_NATIVE, .block = 2, .size = 3}},
    {"tc_new", &like_malloc},
    {"tc_new_nothrow", &like_malloc},
    {"tc_new_aligned*", &like_malloc},
    {"tc_newarray*", &like_malloc},
    {"tc_malloc_skip_new_handler", &like_malloc},
    {"tc_delete", &like_free},
    {"tc_delete_nothrow", &like_free},
    {"tc_delete_sized*", &like_free},
    {"tc_delete_aligned*", &like_free},
    {"tc_deletearray*", &like_free},
    {"_ZSt15get_new_handlerv", &out_of_memory},
    {"__cxa_allocate_exception", &out_of_memory},
    {"runtime.mallocgc", &(const Allocator){.kind = ALLOCATOR_GO}},
    {0},
};

/* What Rust's collections call, whichever #[global_allocator] the program has. */
static const Signature rust[] = {
    {"__rust_alloc", &(const Allocator){ALLOCATOR_RUST, .size = 1}},
    {"__rust_alloc_zeroed", &(const Allocator){ALLOCATOR_RUST, .size = 1}},
    {"__rust_realloc", &(const Allocator){ALLOCATOR_RUST, .block = 1, .size = 4}},
    {"__rust_dealloc", &(const Allocator){ALLOCATOR_RUST, .block = 1}},
    {"__rust_no_alloc_shim_is_unstable*", &(const Allocator){.kind = ALLOCATOR_RUST_MARKER}},
    {0},
};

static const Signature operators[] = {
    {"_Znwm", &like_malloc},
    {"_Znam", &like_malloc},
    {"_ZdlPv", &like_free},
    {"_ZdaPv", &like_free},
    {0},
};

/* A versioned symbol is NAME@VERSION. */
static Bool is_end(const HChar *rest)
{
    return *rest == '\0' || *rest == '@';
}

static Bool skip(const HChar **text, const HChar *prefix)
{
    const HChar *rest = *text;
    for (; *prefix != '\0'; prefix++, rest++) {
        if (*rest != *prefix)
            return False;
    }
    *text = rest;
    return True;
}

static const Allocator *look_up(const HChar *name, const Signature *signature)
{
    for (; signature->name != NULL; signature++) {
        SizeT same = 0;
        while (name[same] != '\0' && name[same] == signature->name[same])
            same++;
        /* A dot starts the name of a piece that the compiler has split off, such as .cold. */
        if (signature->name[same] == '*' ? VG_(strchr)(name, '.') == NULL
                                         : signature->name[same] == '\0' && is_end(name + same))
            return signature->allocator;
    }
    return NULL;
}

/* Sized, aligned and nothrow forms allocate or free. Placement forms do neither. */
static const Allocator *look_up_operator(const HChar *name)
{
    for (const Signature *signature = operators; signature->name != NULL; signature++) {
        if (!skip(&name, signature->name))
            continue;
        if (signature->allocator == &like_free)
            skip(&name, "m");
        skip(&name, "St11align_val_t");
        skip(&name, "RKSt9nothrow_t");
        return is_end(name) ? signature->allocator : NULL;
    }
    return NULL;
}

/* Since Rust 1.87 the symbols are mangled, as _RNvCsHASH_7___rustc12___rust_alloc. */
static const Allocator *look_up_rust(const HChar *name)
{
    const HChar *inner = skip(&name, "_RNvC") ? VG_(strstr)(name, "___rustc") : NULL;
    if (inner != NULL && skip(&inner, "___rustc")) {
        name = inner + VG_(strspn)(inner, "0123456789");
        skip(&name, "_");
    }
    return look_up(name, rust);
}

static Bool is_of_tcmalloc(const Symbol *symbol)
{
    return VG_STREQ(symbol->name, "tc_version") || VG_(string_match)("_ZN8tcmalloc*", symbol->name);
}

static const Allocator *allocator_named(const HChar *name)
{
    const Allocator *allocator = look_up_operator(name);
    for (SizeT i = 0; allocator == NULL && i < COUNT_OF(library_prefixes); i++) {
        const HChar *rest = name;
        if (skip(&rest, library_prefixes[i]))
            allocator = look_up(rest, standard);
    }
    if (allocator == NULL)
        allocator = look_up(name, others);
    return allocator != NULL ? allocator : look_up_rust(name);
}

/* Other programs have a tc_new or a tc_free too. */
static const Allocator *allocator_in(const DebugInfo *object, const HChar *name)
{
    const Allocator *allocator = allocator_named(name);
    const Bool is_namesake =
        allocator != NULL && VG_STREQN(3, name, "tc_") && !symbols_any(object, is_of_tcmalloc);
    return is_namesake ? NULL : allocator;
}

const Allocator *allocator_of(const Symbol *symbol)
{
    const Allocator *allocator = allocator_in(symbol->object, symbol->name);
    for (const HChar **alias = symbol->aliases;
         allocator == NULL && alias != NULL && *alias != NULL; alias++)
        allocator = allocator_in(symbol->object, *alias);
    return allocator;
}
