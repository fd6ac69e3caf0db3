/* Each function has one reason to be slow, or is its quick twin. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#define SEPARATE __attribute__((noipa))

enum {
    COUNT = 20000,
    PAGE = 4096,
    PAGES = 100,
    NODES = 4096
};

typedef struct Node {
    struct Node *next;
    char rest[56];
} Node;

static uint8_t choices[COUNT];
static volatile int sink;

#define BRANCHES(name)                                                                             \
    SEPARATE static void name(void)                                                                \
    {                                                                                              \
        for (int i = 0; i < COUNT; i++)                                                            \
            if (choices[i] & 1)                                                                    \
                sink = i;                                                                          \
    }
BRANCHES(by_chance)
BRANCHES(by_pattern)

#define CHASE(name)                                                                                \
    SEPARATE static void name(const Node *node)                                                    \
    {                                                                                              \
        for (int i = 0; i < COUNT; i++)                                                            \
            node = node->next;                                                                     \
        sink = node != NULL;                                                                       \
    }
CHASE(scattered)
CHASE(in_order)

#define TOUCH(name)                                                                                \
    SEPARATE static void name(volatile char *pages)                                                \
    {                                                                                              \
        for (size_t i = 0; i < PAGES; i++)                                                         \
            pages[i * PAGE] = 1;                                                                   \
    }
TOUCH(touch_new)
TOUCH(touch_again)
TOUCH(touch_moved)
TOUCH(touch_given_back)

static char *map(size_t size)
{
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int main(void)
{
    uint64_t state = 1;
    for (int i = 0; i < COUNT; i++)
        choices[i] = (state = state * 6364136223846793005U + 1) >> 56;
    by_chance();
    for (int i = 0; i < COUNT; i++)
        choices[i] = choices[i % 12];
    by_pattern();

    Node *nodes = (Node *)map(NODES * sizeof *nodes);
    for (int i = 0; i < NODES; i++)
        nodes[i].next = &nodes[(i * 1237 + 1291) % NODES];
    scattered(nodes);
    for (int i = 0; i < NODES; i++)
        nodes[i].next = &nodes[(i + 1) % NODES];
    in_order(nodes);

    const size_t size = (size_t)PAGES * PAGE;
    char *pages = map(size);
    touch_new(pages);
    touch_again(pages);
    pages = mremap(pages, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, map(size));
    touch_moved(pages);
    madvise(pages, size, MADV_DONTNEED);
    touch_given_back(pages);
    return 0;
}
