// Long template names, inlined library code, a mutual recursion, and a line that allocates on two
// paths.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CALLED __attribute__((noipa))

struct Crate {
    int weight;
};

struct Pallet {
    long weight;
};

namespace warehouse::inventory::detail
{
template <class Item, class Shelf = std::vector<Item>> struct ReplenishmentSchedule {
    Shelf shelf;
    CALLED void restock(int count)
    {
        for (int i = 0; i < count; i++) {
            const Item item = {i};
            shelf.push_back(item);
        }
    }
};
} // namespace warehouse::inventory::detail

CALLED static void fill(int count)
{
    static auto *crates = new warehouse::inventory::detail::ReplenishmentSchedule<Crate>;
    static auto *pallets = new warehouse::inventory::detail::ReplenishmentSchedule<Pallet>;
    crates->restock(3 * count);
    pallets->restock(count);
}

CALLED static void scratch(int count)
{
    for (int i = 0; i < count; i++) {
        void *volatile block = malloc(100);
        free(block);
    }
}

extern "C" {
long parse_value(int depth);

CALLED long parse_array(int depth)
{
    long sum = 0;
    for (int i = 0; i < 4; i++)
        sum += parse_value(depth - 1);
    return sum;
}

CALLED long parse_value(int depth)
{
    volatile long sum = 0;
    for (int i = 0; depth == 0 && i < 1000; i++)
        sum = sum + i;
    return depth > 0 ? parse_array(depth) + 1 : sum;
}
}

int main()
{
    fill(2000);
    scratch(30);
    scratch(7);
    printf("%ld\n", parse_value(5));
}
