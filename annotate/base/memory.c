/* Checked allocation. */
#include "base/memory.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LARGE_BLOCK_BYTES = 8 << 20
};

static void (*exhaustion_handler)(void);

void memory_on_exhaustion(void (*handler)(void))
{
    exhaustion_handler = handler;
}

_Noreturn void memory_exhausted(void)
{
    if (exhaustion_handler != NULL)
        exhaustion_handler();
    abort();
}

/* Large tables are read at random, which with small pages misses the TLB nearly every time. The
 * hint covers all of the block's pages, since realloc cannot move a mapping that it has split. */
static void *prefer_huge_pages(void *block, size_t bytes)
{
    if (bytes >= LARGE_BLOCK_BYTES) {
        const size_t offset = (uintptr_t)block % (size_t)getpagesize();
        madvise((char *)block - offset, offset + malloc_usable_size(block), MADV_HUGEPAGE);
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size)
{
    void *block = calloc(count > 0 ? count : 1, size > 0 ? size : 1);
    if (block == NULL)
        memory_exhausted();
    return prefer_huge_pages(block, count * size);
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity && items != NULL)
        return items;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity + 1;
    items = reallocarray(items, *capacity, size);
    if (items == NULL)
        memory_exhausted();
    return prefer_huge_pages(items, *capacity * size);
}

void *memory_reserve_zeroed(void *items, size_t *capacity, size_t needed, size_t size)
{
    const size_t before = *capacity;
    char *bytes = memory_reserve(items, capacity, needed, size);
    memset(bytes + before * size, 0, (*capacity - before) * size);
    return bytes;
}

char *memory_printf(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        memory_exhausted();
    return text;
}

FILE *memory_stream_open(MemoryStream *stream)
{
    *stream = (MemoryStream){0};
    stream->out = open_memstream(&stream->text, &stream->length);
    if (stream->out == NULL)
        memory_exhausted();
    return stream->out;
}

char *memory_stream_close(MemoryStream *stream)
{
    if (fclose(stream->out) != 0 || stream->text == NULL)
        memory_exhausted();
    return stream->text;
}
