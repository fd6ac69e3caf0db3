// Every operator new and delete once: 12 blocks of 8 bytes. Placement new is not an allocation.
#include <new>

extern "C" __attribute__((noinline)) void use_operators()
{
    const std::align_val_t alignment{8};
    operator delete(operator new(8));
    operator delete[](operator new[](8));
    operator delete(operator new(8), 8);
    operator delete[](operator new[](8), 8);
    operator delete(operator new(8, std::nothrow), std::nothrow);
    operator delete[](operator new[](8, std::nothrow), std::nothrow);
    operator delete(operator new(8, alignment), alignment);
    operator delete[](operator new[](8, alignment), alignment);
    operator delete(operator new(8, alignment), 8, alignment);
    operator delete[](operator new[](8, alignment), 8, alignment);
    operator delete(operator new(8, alignment, std::nothrow), alignment, std::nothrow);
    operator delete[](operator new[](8, alignment, std::nothrow), alignment, std::nothrow);
    long place = 0;
    new (&place) long(1);
}

int main()
{
    use_operators();
}
