/* Repeatable traffic for the caches: random and strided, aligned and not, with much library code.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    AREA_SIZE = 1 << 20,
    NUMBER_COUNT = 3000
};

static unsigned char area[AREA_SIZE + 256];

static uint32_t next_random(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

int main(void)
{
    static char numbers[NUMBER_COUNT][24];
    for (int i = 0; i < NUMBER_COUNT; i++)
        snprintf(numbers[i], sizeof numbers[i], "%g", next_random() / 7.0);
    qsort(numbers, NUMBER_COUNT, sizeof numbers[0], compare);
    for (int i = 0; i < 40000; i++) {
        memmove(area + next_random() % AREA_SIZE, area + next_random() % 40000,
                next_random() % 200);
        area[(i % 9) * 4096 + i % 70]++;
    }
    return 0;
}
