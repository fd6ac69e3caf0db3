/* Walks all 2^20 paths through 20 levels of two functions each: more contexts than are kept. */
#include "work.h"

static volatile int leaves;

FUNCTION static void left0(void)
{
    leaves++;
}

FUNCTION static void right0(void)
{
    leaves++;
}

#define NODE(name, below)                                                                          \
    FUNCTION static void name(void)                                                                \
    {                                                                                              \
        left##below();                                                                             \
        right##below();                                                                            \
    }
#define LEVEL(level, below) NODE(left##level, below) NODE(right##level, below)

/* clang-format off */
LEVEL(1, 0) LEVEL(2, 1) LEVEL(3, 2) LEVEL(4, 3) LEVEL(5, 4) LEVEL(6, 5) LEVEL(7, 6) LEVEL(8, 7)
LEVEL(9, 8) LEVEL(10, 9) LEVEL(11, 10) LEVEL(12, 11) LEVEL(13, 12) LEVEL(14, 13) LEVEL(15, 14)
LEVEL(16, 15) LEVEL(17, 16) LEVEL(18, 17) LEVEL(19, 18) LEVEL(20, 19)

FUNCTION static void late(void)
/* clang-format on */
{
    work(1);
}

int main(void)
{
    left20();
    late();
    return 0;
}
