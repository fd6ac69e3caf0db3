/* The tool's own memory, and checked access to the program's. Nothing here returns NULL for want
 * of memory: the core ends the run. */
#ifndef CGPROF_BASE_MEMORY_H
#define CGPROF_BASE_MEMORY_H

#include "base/valgrind.h"

/* Zeroed; release with VG_(free). */
void *memory_new(SizeT size);
/* Zeroed, without a header, and never released. */
void *memory_permanent(SizeT size);
/* The same, starting on a line of the host's cache. */
void *memory_permanent_lines(SizeT size);
/* Zeroed pages that cost nothing until they are written. */
void *memory_pages(SizeT size);
void memory_release_pages(void *pages, SizeT size);
/* One zeroed page, which forked children write to as well. */
void *memory_shared_page(void);
/* Release with VG_(free). */
HChar *memory_format(const HChar *format, ...) PRINTF_CHECK(1, 2);

XArray *array_new(SizeT element_size);
#define ARRAY_AT(type, array, index) (((type *)VG_(indexXA)(array, index))[0])

/* The value of the highest key that is at most this one, or NULL. */
void *map_floor(WordFM *map, UWord key);

/* The program's memory at an address, or NULL unless it may be accessed so. */
const void *client_readable(Addr address, SizeT size);
void *client_writable(Addr address, SizeT size);
/* Does nothing if the program could not write there itself, as at NULL. */
void client_store(Addr address, const void *value, SizeT size);
/* Copies a string of the program's, cut to fit. An unreadable one ends where reading does. */
void client_copy_string(HChar *to, SizeT capacity, Addr from);

static inline UWord hash_mix(UWord hash, UWord value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15UL;
    return hash ^ (hash >> 32);
}

/* The built-in is a library call, unless the host is known to have the instruction. */
static inline UInt bit_count(ULong bits)
{
    bits -= bits >> 1 & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * 0x0101010101010101ULL >> 56;
}

UWord hash_bytes(UWord hash, const void *bytes, SizeT size);

#endif
