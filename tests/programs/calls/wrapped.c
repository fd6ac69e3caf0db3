/* Calls that Valgrind's core sends elsewhere. A function of this program and one of libc have a
 * wrapper, and a third has a replacement. */
#include "work.h"

#include <unistd.h>
#include <valgrind.h>

FUNCTION void wrapped(void)
{
    work(1);
}

FUNCTION void I_WRAP_SONAME_FNNAME_ZU(NONE, wrapped)(void)
{
    OrigFn original;
    VALGRIND_GET_ORIG_FN(original);
    work(2);
    CALL_FN_v_v(original);
}

FUNCTION pid_t I_WRAP_SONAME_FNNAME_ZU(libcZdsoZa, getppid)(void)
{
    OrigFn original;
    VALGRIND_GET_ORIG_FN(original);
    work(4);
    pid_t parent = 0;
    CALL_FN_W_v(parent, original);
    return parent;
}

FUNCTION void replaced(void)
{
    work(8);
}

FUNCTION void I_REPLACE_SONAME_FNNAME_ZU(NONE, replaced)(void)
{
    work(16);
}

FUNCTION void by_tail_call(void)
{
    wrapped();
}

FUNCTION void by_pointer(void)
{
    void (*volatile pointer)(void) = wrapped;
    pointer();
}

FUNCTION pid_t by_stub(void)
{
    return getppid() + getppid();
}

int main(void)
{
    wrapped();
    by_tail_call();
    by_pointer();
    replaced();
    return by_stub() < 0;
}
