/* Three ways to swap two values, and what each costs.
 *
 * Build with -g -Og -fno-builtin, so that the compiler keeps the calls as they are written.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COUNT = 1415, /* reversed, these take 1415 * 1414 / 2 = 1,000,405 swaps to sort */
    LARGEST_ELEMENT = 64
};

typedef void SwapFunction(void *a, void *b, size_t size);

static void swap_fixed(void *a, void *b, size_t size)
{
    char spare[LARGEST_ELEMENT];
    memcpy(spare, a, size);
    memcpy(a, b, size);
    memcpy(b, spare, size);
}

static void swap_vla(void *a, void *b, size_t size)
{
    char spare[size];
    memcpy(spare, a, size);
    memcpy(a, b, size);
    memcpy(b, spare, size);
}

static void swap_heap(void *a, void *b, size_t size)
{
    char *spare = malloc(size);
    if (spare == NULL)
        abort();
    memcpy(spare, a, size);
    memcpy(a, b, size);
    memcpy(b, spare, size);
    free(spare);
}

static long insertion_sort(long *values, size_t count, SwapFunction *swap)
{
    long swaps = 0;
    for (size_t next = 1; next < count; next++) {
        for (size_t i = next; i > 0 && values[i - 1] > values[i]; i--) {
            swap(&values[i - 1], &values[i], sizeof values[i]);
            swaps++;
        }
    }
    return swaps;
}

static void sort_reversed(const char *name, SwapFunction *swap)
{
    static long values[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        values[i] = (long)(COUNT - i);
    printf("%s: %ld swaps\n", name, insertion_sort(values, COUNT, swap));
}

int main(void)
{
    sort_reversed("fixed buffer", swap_fixed);
    sort_reversed("variable-length array", swap_vla);
    sort_reversed("heap", swap_heap);
    return 0;
}
