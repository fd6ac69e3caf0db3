/* Memory that no allocation gives a type, so that only the code's pointers can. At -O2 on arm64 the
 * globals are reached from a section anchor, and neighbouring fields are loaded as a pair. */
#include <stddef.h>
#include <sys/mman.h>

typedef struct {
    long before[7], low, high, after[7]; /* each of the two has a line to miss */
} Range;

typedef struct {
    long count;
    Range *ranges;
} Index;

enum {
    COUNT = 1 << 12
};

static volatile long sink;
__attribute__((used)) static Index index_of_ranges; /* or clang would split it */

__attribute__((noinline)) static void sum_widths(void)
{
    long sum = 0;
    for (long i = 0; i < index_of_ranges.count; i++)
        sum += index_of_ranges.ranges[i].high ^ index_of_ranges.ranges[i].low;
    sink = sum;
}

int main(int argc, char **argv)
{
    (void)argv;
    index_of_ranges.count = (long)argc * COUNT;
    index_of_ranges.ranges =
        mmap(NULL, COUNT * sizeof(Range), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sum_widths();
    return 0;
}
