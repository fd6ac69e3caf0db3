/* Blocks that are not what their first pointer says. A comment gives each line's type. */
#include <stdlib.h>

typedef struct {
    long kind, size, spare;
} Header;

typedef struct {
    int key;
    double weight;
} Entry;

enum {
    COUNT = 1 << 12,
    STRIDE = 128
};

static volatile long sink;

__attribute__((noinline)) static void *allocate(size_t size)
{
    void *block = calloc(1, size); // type: ^Entry$
    if (block == NULL)
        abort();
    return block;
}

int main(void)
{
    /* Its size is no multiple of the header's. */
    Header *volatile header = calloc(COUNT, STRIDE); // type: ^null$
    Entry *volatile entries = allocate(COUNT * sizeof(Entry));
    for (size_t at = 0; at < (size_t)4 * COUNT * STRIDE; at += STRIDE) {
        sink = *(volatile int *)((volatile size_t){(size_t)header} + at % ((size_t)COUNT * STRIDE) +
                                 40);
        sink = entries[at / STRIDE % COUNT].key;
    }
    free(header);
    free(entries);
    return 0;
}
