// Lines whose cost is nearly all in library code. A comment in capitals names each for the tests.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

static int compare(const void *left, const void *right)
{
    return *static_cast<const int *>(left) - *static_cast<const int *>(right); // COMPARE
}

static std::vector<int> scrambled(int count)
{
    std::vector<int> numbers(count);
    for (int i = 0; i < count; i++)
        numbers[i] = i * 7919 % count;
    return numbers;
}

// With one sort to each function, the function's inclusive cost tells what the line must have.
extern "C" __attribute__((noinline)) int sort_few(int *numbers)
{
    qsort(numbers, 100, sizeof *numbers, compare); // FEW
    return numbers[0];
}

extern "C" __attribute__((noinline)) int sort_many(int *numbers)
{
    qsort(numbers, 3000, sizeof *numbers, compare); // MANY
    return numbers[0];
}

int main()
{
    const std::vector<int> numbers = scrambled(3000);
    int found = 0;
    for (int i = 0; i < 3000; i++)
        found += std::find(numbers.begin(), numbers.end(), i) != numbers.end(); // FIND

    std::map<int, int> squares;
    for (int i = 0; i < 700; i++)
        squares[i] = i * i; // MAP

    std::vector<int> first = numbers, second = numbers, third = numbers;
    found += sort_few(first.data()) + sort_many(second.data());
    const auto by_remainder = [](int left, int right) { return left % 97 < right % 97; };
    std::sort(third.begin(), third.end(), by_remainder);         // SORT
    std::sort(first.begin(), first.begin() + 500, by_remainder); // AGAIN
    return found + third[0] + squares[2] == 0;
}
