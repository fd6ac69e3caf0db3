#include "base/memory.h"

#define COST_CENTRE "cgprof"
#define ARENA_SIZE (64UL << 20)
#define HOST_LINE_SIZE 64

typedef struct {
    UChar *next;
    SizeT left;
} Arena;

void *memory_new(SizeT size)
{
    return VG_(calloc)(COST_CENTRE, 1, size);
}

void *memory_pages(SizeT size)
{
    void *pages = valgrind_map_pages(VG_PGROUNDUP(size));
    if (pages == NULL) {
        VG_(fmsg)("cgprof is out of memory: no room for %lu more bytes\n", size);
        VG_(exit)(2);
    }
    return pages;
}

/* The core finds the place, and so knows that it is taken. */
void *memory_shared_page(void)
{
    void *page = memory_pages(VKI_PAGE_SIZE);
    VG_(do_syscall)
    (__NR_mmap, (UWord)page, VKI_PAGE_SIZE, VKI_PROT_READ | VKI_PROT_WRITE | VKI_PROT_EXEC,
     VKI_MAP_SHARED | VKI_MAP_ANONYMOUS | VKI_MAP_FIXED, -1, 0, 0, 0);
    return page;
}

static void *carve(Arena *arena, SizeT size)
{
    if (arena->left < size) {
        arena->left = VG_MAX(size, ARENA_SIZE);
        arena->next = memory_pages(arena->left);
    }
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

void *memory_permanent(SizeT size)
{
    static Arena arena;
    return carve(&arena, VG_ROUNDUP(size, sizeof(Addr)));
}

void *memory_permanent_lines(SizeT size)
{
    static Arena arena;
    return carve(&arena, VG_ROUNDUP(size, HOST_LINE_SIZE));
}

void memory_release_pages(void *pages, SizeT size)
{
    if (pages != NULL)
        VG_(am_munmap_valgrind)((Addr)pages, VG_PGROUNDUP(size));
}

static void append_character(HChar character, void *text)
{
    VG_(addToXA)(text, &character);
}

HChar *memory_format(const HChar *format, ...)
{
    XArray *text = array_new(sizeof(HChar));
    va_list arguments;
    va_start(arguments, format);
    VG_(vcbprintf)(append_character, text, format, arguments);
    va_end(arguments);
    append_character('\0', text);
    HChar *copy = VG_(strdup)(COST_CENTRE, VG_(indexXA)(text, 0));
    VG_(deleteXA)(text);
    return copy;
}

XArray *array_new(SizeT element_size)
{
    return VG_(newXA)(VG_(malloc), COST_CENTRE, VG_(free), (Word)element_size);
}

void *map_floor(WordFM *map, UWord key)
{
    UWord found = 0;
    if (!VG_(findBoundsFM)(map, NULL, &found, NULL, NULL, 0, 0, ~(UWord)0, 0, key))
        VG_(lookupFM)(map, NULL, &found, key);
    return (void *)found;
}

static void *client_memory(Addr address, SizeT size, UInt access)
{
    const Bool valid =
        address + size >= address && VG_(am_is_valid_for_client)(address, size, access);
    return valid ? (void *)address : NULL;
}

const void *client_readable(Addr address, SizeT size)
{
    return client_memory(address, size, VKI_PROT_READ);
}

void *client_writable(Addr address, SizeT size)
{
    return client_memory(address, size, VKI_PROT_READ | VKI_PROT_WRITE);
}

void client_store(Addr address, const void *value, SizeT size)
{
    void *target = client_writable(address, size);
    if (target != NULL)
        VG_(memcpy)(target, value, size);
}

void client_copy_string(HChar *to, SizeT capacity, Addr from)
{
    SizeT length = 0;
    for (; length + 1 < capacity; length++) {
        const Bool new_page = length == 0 || VG_IS_PAGE_ALIGNED(from + length);
        if (new_page && client_readable(from + length, 1) == NULL)
            break;
        to[length] = *(const HChar *)(from + length);
        if (to[length] == '\0')
            return;
    }
    to[length] = '\0';
}

UWord hash_bytes(UWord hash, const void *bytes, SizeT size)
{
    const UChar *next = bytes;
    for (; size >= sizeof(UWord); size -= sizeof(UWord), next += sizeof(UWord)) {
        UWord word;
        __builtin_memcpy(&word, next, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (; size > 0; size--)
        hash = hash_mix(hash, *next++);
    return hash;
}
