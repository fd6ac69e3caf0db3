// One function in several forms: a template's instances, and an overload that calls them.
#include "work.h"

#include <cstddef>

namespace ns
{
template <typename T> FUNCTION T task(T value)
{
    work(1);
    return value;
}

FUNCTION void task()
{
    task(1L);
    task('c');
    work(4);
}

FUNCTION void other()
{
    work(8);
}
} // namespace ns

static char memory[64];

extern "C" FUNCTION void *cloned(size_t size) __asm__("get.constprop.0");
void *cloned(size_t size)
{
    return memory + size;
}

int main()
{
    ns::task();
    ns::other();
    return cloned(1) == nullptr;
}
