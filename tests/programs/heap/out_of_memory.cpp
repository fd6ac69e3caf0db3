// operator new runs out of memory: once a new-handler helps, and three times it throws.
#include <cstdlib>
#include <new>

#include "work.h"

static void *reserve;
static bool is_exhausted;

// Fails on demand, so that the second try can succeed.
extern "C" void *__real_malloc(std::size_t);
extern "C" void *__wrap_malloc(std::size_t size)
{
    return __real_malloc(is_exhausted ? std::size_t{1} << 60 : size);
}

extern "C" FUNCTION void release_reserve()
{
    is_exhausted = false;
    std::free(reserve);
    std::free(std::calloc(1, 5));
    std::set_new_handler(nullptr);
}

extern "C" FUNCTION void is_helped()
{
    is_exhausted = true;
    operator delete(operator new(30));
}

extern "C" FUNCTION void is_refused()
{
    try {
        operator delete(operator new (std::size_t{1} << 60));
    } catch (const std::bad_alloc &) {
    }
}

int main()
{
    reserve = std::calloc(1, 100);
    std::set_new_handler(release_reserve);
    is_helped();
    for (int i = 0; i < 3; i++)
        is_refused();
}
