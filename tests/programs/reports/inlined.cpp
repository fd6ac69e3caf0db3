// Inlined methods of one name, a function that runs on two paths, and a library that calls back.
#include "../work.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#define INLINED inline __attribute__((always_inline))
#define CALLED __attribute__((noinline))

static void *volatile kept;

// Two instructions a round.
#define SPIN(count)                                                                                \
    do {                                                                                           \
        long rounds = (count);                                                                     \
        COUNT_DOWN(rounds);                                                                        \
    } while (0)

extern "C" CALLED void leaf()
{
    SPIN(50000);
}

struct Slow {
    static INLINED void run()
    {
        SPIN(1000000);
        leaf();
        kept = std::malloc(1000);
    }
};

struct Fast {
    static INLINED void run()
    {
        SPIN(200000);
        kept = std::malloc(24);
    }
};

extern "C" CALLED void either(bool slow)
{
    if (slow)
        Slow::run();
    else
        Fast::run();
    SPIN(1);
}

extern "C" CALLED void second_path()
{
    either(kept == nullptr);
    SPIN(1);
}

extern "C" CALLED bool ordered(int left, int right)
{
    return left < right;
}

extern "C" CALLED void sort_numbers()
{
    std::vector<int> numbers(2000);
    for (int &number : numbers)
        number = std::rand();
    std::sort(numbers.begin(), numbers.end(), ordered);
}

int main(int argc, char **)
{
    Slow::run();
    Fast::run();
    if (argc > 1) {
        either(kept != nullptr);
        second_path();
        sort_numbers();
    }
}
