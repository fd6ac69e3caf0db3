/* Stand-ins over libc for the parts of Valgrind's core that the tested files call, and for the two
 * globals that all of them read. They are written to be plain, not quick. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "model/code/functions.h"
#include "options/options.h"

Options options;
Bool function_is_on_stack[MAX_FUNCTIONS];
#ifdef VGA_arm64
UWord VKI_PAGE_SIZE = VKI_MAX_PAGE_SIZE;
#endif

void VG_(assert_fail)(Bool is_core, const HChar *expr, const HChar *file, Int line, const HChar *fn,
                      const HChar *format, ...)
{
    (void)is_core;
    fprintf(stderr, "%s:%d: %s: assertion '%s' failed. %s\n", file, line, fn, expr, format);
    abort();
}

UInt VG_(fmsg)(const HChar *format, ...)
{
    return fputs(format, stderr);
}

void VG_(exit)(Int status)
{
    exit(status);
}

void VG_(vcbprintf)(void (*char_sink)(HChar, void *), void *opaque, const HChar *format,
                    va_list vargs)
{
    char text[256];
    vsnprintf(text, sizeof text, format, vargs);
    for (const char *next = text; *next != '\0'; next++)
        char_sink(*next, opaque);
}

void *VG_(realloc)(const HChar *cc, void *p, SizeT size)
{
    (void)cc;
    void *block = realloc(p, size);
    tl_assert(block != NULL);
    return block;
}

void *VG_(malloc)(const HChar *cc, SizeT nbytes)
{
    return VG_(realloc)(cc, NULL, nbytes);
}

void *VG_(calloc)(const HChar *cc, SizeT n, SizeT bytes_per_elem)
{
    return memset(VG_(malloc)(cc, n * bytes_per_elem), 0, n * bytes_per_elem);
}

HChar *VG_(strdup)(const HChar *cc, const HChar *s)
{
    (void)cc;
    return strdup(s);
}

void VG_(free)(void *p)
{
    free(p);
}

void *VG_(memcpy)(void *d, const void *s, SizeT sz)
{
    return memcpy(d, s, sz);
}

void *VG_(memset)(void *s, Int c, SizeT sz)
{
    return memset(s, c, sz);
}

void *valgrind_map_pages(SizeT size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages != MAP_FAILED ? pages : NULL;
}

SysRes VG_(am_munmap_valgrind)(Addr start, SizeT length)
{
    return (SysRes){._isError = munmap((void *)start, length) != 0};
}

/* Whatever is mapped counts as the program's. */
Bool VG_(am_is_valid_for_client)(Addr start, SizeT len, UInt prot)
{
    (void)prot;
    return msync((void *)VG_PGROUNDDN(start), start + len - VG_PGROUNDDN(start), MS_ASYNC) == 0;
}

struct _XArray {
    UChar *elements;
    Word count, element_size;
};

XArray *VG_(newXA)(Alloc_Fn_t alloc_fn, const HChar *cc, Free_Fn_t free_fn, Word elemSzB)
{
    (void)free_fn;
    XArray *array = alloc_fn(cc, sizeof *array);
    *array = (XArray){.element_size = elemSzB};
    return array;
}

void VG_(deleteXA)(XArray *array)
{
    free(array->elements);
    free(array);
}

Word VG_(sizeXA)(const XArray *array)
{
    return array->count;
}

void *VG_(indexXA)(const XArray *array, Word index)
{
    tl_assert(index >= 0 && index < array->count);
    return array->elements + index * array->element_size;
}

Word VG_(addToXA)(XArray *array, const void *elem)
{
    const Word index = array->count++;
    if ((index & (index + 1)) == 0)
        array->elements = VG_(realloc)("", array->elements, (2 * index + 1) * array->element_size);
    memcpy(VG_(indexXA)(array, index), elem, array->element_size);
    return index;
}

/* A list, from the highest key down. */
typedef struct Binding {
    struct Binding *next;
    UWord key, value;
} Binding;

struct _WordFM {
    Binding *first;
};

/* The link to the highest key that is at most this one. */
static Binding **floor_link(const WordFM *map, UWord key)
{
    Binding **link = (Binding **)&map->first;
    while (*link != NULL && (*link)->key > key)
        link = &(*link)->next;
    return link;
}

WordFM *VG_(newFM)(void *(*alloc_nofail)(const HChar *, SizeT), const HChar *cc,
                   void (*dealloc)(void *), Word (*kCmp)(UWord, UWord))
{
    (void)alloc_nofail, (void)dealloc;
    tl_assert(kCmp == NULL);
    return VG_(calloc)(cc, 1, sizeof(WordFM));
}

void VG_(deleteFM)(WordFM *map, void (*kFin)(UWord), void (*vFin)(UWord))
{
    tl_assert(kFin == NULL && vFin == NULL);
    for (Binding *binding = map->first, *next; binding != NULL; binding = next) {
        next = binding->next;
        free(binding);
    }
    free(map);
}

Bool VG_(lookupFM)(const WordFM *fm, UWord *keyP, UWord *valP, UWord key)
{
    tl_assert(keyP == NULL);
    const Binding *binding = *floor_link(fm, key);
    if (binding == NULL || binding->key != key)
        return False;
    if (valP != NULL)
        *valP = binding->value;
    return True;
}

Bool VG_(delFromFM)(WordFM *fm, UWord *oldK, UWord *oldV, UWord key)
{
    if (!VG_(lookupFM)(fm, oldK, oldV, key))
        return False;
    Binding **link = floor_link(fm, key), *binding = *link;
    *link = binding->next;
    free(binding);
    return True;
}

Bool VG_(addToFM)(WordFM *fm, UWord k, UWord v)
{
    const Bool replaces = VG_(delFromFM)(fm, NULL, NULL, k);
    Binding **link = floor_link(fm, k), *binding = VG_(malloc)("", sizeof *binding);
    *binding = (Binding){*link, k, v};
    *link = binding;
    return replaces;
}

/* Gives only the value of the lower bound. Like the core's, it fails for a key that is present. */
Bool VG_(findBoundsFM)(const WordFM *fm, UWord *kMinP, UWord *vMinP, UWord *kMaxP, UWord *vMaxP,
                       UWord minKey, UWord minVal, UWord maxKey, UWord maxVal, UWord key)
{
    (void)minKey, (void)maxKey, (void)maxVal;
    tl_assert(kMinP == NULL && kMaxP == NULL && vMaxP == NULL);
    const Binding *binding = *floor_link(fm, key);
    if (binding != NULL && binding->key == key)
        return False;
    *vMinP = binding != NULL ? binding->value : minVal;
    return True;
}

enum {
    CHAINS = 251
};

struct _VgHashTable {
    VgHashNode *chains[CHAINS];
    UInt next_chain; /* these two are the iterator */
    VgHashNode *next_node;
};

VgHashTable *VG_(HT_construct)(const HChar *name)
{
    return VG_(calloc)(name, 1, sizeof(VgHashTable));
}

void VG_(HT_add_node)(VgHashTable *t, void *node)
{
    VgHashNode *added = node, **chain = &t->chains[added->key % CHAINS];
    added->next = *chain;
    *chain = added;
}

void *VG_(HT_gen_lookup)(const VgHashTable *table, const void *node, HT_Cmp_t cmp)
{
    const UWord key = ((const VgHashNode *)node)->key;
    VgHashNode *found = table->chains[key % CHAINS];
    while (found != NULL && (found->key != key || (cmp != NULL && cmp(node, found) != 0)))
        found = found->next;
    return found;
}

void *VG_(HT_lookup)(const VgHashTable *table, UWord key)
{
    return VG_(HT_gen_lookup)(table, &(VgHashNode){.key = key}, NULL);
}

void *VG_(HT_remove)(VgHashTable *table, UWord key)
{
    VgHashNode **link = &table->chains[key % CHAINS];
    while (*link != NULL && (*link)->key != key)
        link = &(*link)->next;
    VgHashNode *removed = *link;
    if (removed != NULL)
        *link = removed->next;
    return removed;
}

void VG_(HT_ResetIter)(VgHashTable *table)
{
    table->next_chain = 0;
    table->next_node = NULL;
}

void *VG_(HT_Next)(VgHashTable *table)
{
    while (table->next_node == NULL && table->next_chain < CHAINS)
        table->next_node = table->chains[table->next_chain++];
    VgHashNode *node = table->next_node;
    if (node != NULL)
        table->next_node = node->next;
    return node;
}

Int VG_(memcmp)(const void *s1, const void *s2, SizeT n)
{
    return memcmp(s1, s2, n);
}

Addr VG_(redir_do_lookup)(Addr address, Bool *is_wrapped)
{
    if (is_wrapped != NULL)
        *is_wrapped = False;
    return address;
}
