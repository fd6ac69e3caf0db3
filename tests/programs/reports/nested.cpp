// Functions that ran among some that did not, in the ways that mislead lcov.
#include <functional>

static volatile int sink;

int unused(int value)
{
    return value + sink;
}

__attribute__((always_inline)) static inline void always_inlined(int value)
{
    sink = value;
}

int inlined_or_called(int value)
{
    return value * sink;
}

int main(int count, char ** /*arguments*/)
{
    const std::function<int()> idle = [count] {
        sink = 1;
        return unused(count);
    };
    const std::function<int()> brief = [] { return sink > 0 ? unused(1) : 0; };
    always_inlined(inlined_or_called(count));
    return count > 5 ? idle() + brief() : 0;
}
