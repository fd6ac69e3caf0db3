/* One job in two ways: with DIVIDE, fewer instructions that each wait for a division. */
#include <stdint.h>

static volatile uint64_t modulus = 1000003, result;

int main(void)
{
    const uint64_t limit = modulus;
    uint64_t sum = 0;
    for (uint64_t i = 0; i < 1000000; i++) {
#ifdef DIVIDE
        sum = (sum + i) % limit; /* REMAINDER */
#else
        sum = sum + i >= limit ? sum + i - limit : sum + i;
        result = sum;
        result = i;
#endif
    }
    result = sum;
    return 0;
}
