// Functions that are left without returning, and cold parts.
#include "work.h"

#include <csetjmp>

static std::jmp_buf landing;
static volatile int sink;

struct Guard {
    FUNCTION ~Guard()
    {
        work(1);
    }
};

extern "C" {

FUNCTION void jump_out(int depth)
{
    if (depth == 0) {
        work(1);
        std::longjmp(landing, 1);
    }
    jump_out(depth - 1);
    sink = 1;
}

FUNCTION void with_longjmp()
{
    if (setjmp(landing) == 0)
        jump_out(5);
    work(2);
}

FUNCTION void thrower()
{
    work(1);
    throw 1;
}

FUNCTION void pass_through()
{
    const Guard guard;
    thrower();
}

FUNCTION void with_exception()
{
    try {
        pass_through();
    } catch (int) {
        work(4);
    }
    work(3);
}

FUNCTION __attribute__((cold)) void rarely()
{
    sink = 2;
}

FUNCTION void with_cold_part(int round)
{
    if (round == 1) {
        rarely();
        work(2);
        rarely();
    }
    work(1);
}
}

// In a static program the first throw sorts the unwind tables, which takes millions.
__attribute__((constructor)) static void warm_up()
{
    try {
        throw 0;
    } catch (int) {
    }
}

int main()
{
    for (int round = 0; round < 3; round++) {
        with_longjmp();
        with_exception();
        with_cold_part(round);
    }
    work(5);
}
