/* Parallel loops whose work is uneven, with barriers between them. Build with -fopenmp. */
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    const unsigned long rounds = 20 * (count > 1 ? strtoul(arguments[1], NULL, 10) : 1);
    unsigned long sum = 0, threads = 0;
#pragma omp parallel reduction(+ : threads)
    threads++;
    for (unsigned long round = 0; round < rounds; round++) {
#pragma omp parallel for schedule(dynamic) reduction(+ : sum)
        for (unsigned i = 0; i < 64; i++) {
            for (volatile unsigned j = 0; j < i * 50; j++)
                sum += j;
        }
    }
    printf("sum %lu\nthreads %lu\n", sum, threads);
    return 0;
}
