// Allocates through the standard library. A comment "bytes: N" gives all that its line allocates.
#include <algorithm>
#include <list>
#include <memory>
#include <string>
#include <vector>

static void keep(const void *block)
{
    asm volatile("" : : "r"(block) : "memory");
}

namespace store
{
template <typename Item> inline __attribute__((always_inline)) void fill(size_t count)
{
    std::vector<Item> items(count); // bytes: 5000
    keep(items.data());
}
} // namespace store

__attribute__((noinline)) static void grow()
{
    std::vector<int> numbers;
    for (int i = 0; i < 1024; i++)
        numbers.push_back(i); // bytes: 8188
    std::list<long> first, second;
    for (int i = 0; i < 100; i++) {
        first.push_back(i); // bytes: 2400
        if (i % 4 == 0)
            second.push_back(i); // bytes: 600
    }
    keep(&first.back());
    keep(&second.back());
    keep(numbers.data());
}

__attribute__((noinline)) static void call_back()
{
    int sizes[] = {199, 299, 399};
    keep(sizes);
    std::for_each(sizes, sizes + 3, [](int size) {
        const std::string text(size, 'x'); // bytes: 900
        keep(text.data());
    });
}

int main()
{
    store::fill<char>(1000);
    store::fill<int>(1000);
    grow();
    call_back();
    keep(std::make_unique<char[]>(70000).get()); // bytes: 70000
    return 0;
}
