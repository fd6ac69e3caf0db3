// A member of a class template that wraps malloc, and is always inlined.
#include <cstdlib>

namespace pool
{
template <typename Item> struct Source {
    template <int count> __attribute__((always_inline)) static Item *take()
    {
        return static_cast<Item *>(malloc(count * sizeof(Item)));
    }
};
} // namespace pool

int main()
{
    long *volatile block = pool::Source<long>::take<5>(); // the caller
    free(block);
    return 0;
}
