/* Raises to a power modulo a prime that the compiler knows, or one that it does not. */
#include "../pair.h"

const char planted_cause[] = "division";

enum {
    PRIME = 998244353,
    EXPONENT = 500000
};
static uint64_t base, modulus;

static inline uint64_t power(uint64_t prime)
{
    uint64_t product = 1;
    for (size_t i = 0; i < EXPONENT; i++)
        product = product * base % prime;
    return product;
}

void set_up(void)
{
    base = random_next() % PRIME;
    modulus = PRIME;
}

uint64_t fast(void)
{
    return power(PRIME);
}

uint64_t slow(void)
{
    return power(modulus);
}
