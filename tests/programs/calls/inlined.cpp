// Inlined functions that share a name, one of which calls a real function.
#include "work.h"

#define INLINED inline __attribute__((always_inline))

FUNCTION void called()
{
    work(4);
}

namespace kitchen
{
struct Slow {
    INLINED void run()
    {
        work(2);
        called();
    }
};

struct Fast {
    INLINED void run()
    {
        work(1);
    }
};
} // namespace kitchen

int main()
{
    for (volatile int i = 0; i < 3; i = i + 1) {
        kitchen::Slow().run();
        kitchen::Fast().run();
    }
    called();
    return 0;
}
