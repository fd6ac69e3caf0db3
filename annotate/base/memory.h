/* Allocation that never returns NULL, and growing arrays. Release everything with free(). */
#ifndef ANNOTATE_BASE_MEMORY_H
#define ANNOTATE_BASE_MEMORY_H

#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* A zeroed ARRAY(T) is empty. ARRAY_PUSH can move the items. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define ARRAY_PUSH(array, item)                                                                    \
    ((array).items = memory_reserve((array).items, &(array).capacity, (array).count + 1,           \
                                    sizeof(__typeof__(*(array).items))),                           \
     (array).items[(array).count++] = (item))

typedef ARRAY(const char *) TextList;

/* The handler should end the process. Without one, exhaustion aborts. */
void memory_on_exhaustion(void (*handler)(void));
_Noreturn void memory_exhausted(void);

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for `needed` items, at least doubling the capacity when it grows. */
void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Likewise, with zeros in the new room. */
void *memory_reserve_zeroed(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

char *memory_printf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Collects what is written to `out`, and must not move while it is open. */
typedef struct {
    FILE *out;
    char *text;
    size_t length;
} MemoryStream;

FILE *memory_stream_open(MemoryStream *stream) __attribute__((returns_nonnull));
/* The text, which the caller frees. */
char *memory_stream_close(MemoryStream *stream) __attribute__((returns_nonnull));

#endif
