/* Polls the headers of buffers: side by side, or each before its page of data. Both touch as many
 * lines, which fit in L2. */
#include "../pair.h"

const char planted_cause[] = "tlb";

enum {
    COUNT = 8192,
    ROUNDS = 48
};
typedef struct {
    uint64_t pending;
    char rest[56];
} Header;
typedef struct {
    Header header;
    char data[4096];
} Buffer;
static Header *headers;
static Buffer *buffers;
static const uint32_t *order;

void set_up(void)
{
    headers = allocate(COUNT * sizeof *headers);
    buffers = allocate(COUNT * sizeof *buffers);
    order = random_order(COUNT);
    for (size_t i = 0; i < COUNT; i++)
        headers[i].pending = buffers[i].header.pending = i;
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += headers[order[i]].pending;
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += buffers[order[i]].header.pending;
    return sum;
}
