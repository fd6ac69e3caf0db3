/* Evaluates a long polynomial in four interleaved parts, or by Horner's rule. At -1 it is exact. */
#include "../pair.h"

const char planted_cause[] = "float-chain";

enum {
    TERMS = 2048,
    ROUNDS = 768
};
static double coefficients[TERMS], x;

void set_up(void)
{
    x = -1;
    for (size_t i = 0; i < TERMS; i++)
        coefficients[i] = (double)(random_next() % 100);
}

uint64_t fast(void)
{
    int64_t sum = 0;
    REPEAT (ROUNDS) {
        const double fourth = x * x * x * x;
        double a = 0, b = 0, c = 0, d = 0;
        for (size_t i = 0; i < TERMS; i += 4) {
            a = a * fourth + coefficients[i];
            b = b * fourth + coefficients[i + 1];
            c = c * fourth + coefficients[i + 2];
            d = d * fourth + coefficients[i + 3];
        }
        sum += (int64_t)(((a * x + b) * x + c) * x + d);
    }
    return sum;
}

uint64_t slow(void)
{
    int64_t sum = 0;
    REPEAT (ROUNDS) {
        double value = 0;
        for (size_t i = 0; i < TERMS; i++)
            value = value * x + coefficients[i];
        sum += (int64_t)value;
    }
    return sum;
}
