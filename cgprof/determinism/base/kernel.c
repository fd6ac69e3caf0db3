#include "determinism/base/kernel.h"

Word kernel_poll(struct vki_pollfd *files, UWord count, ULong timeout)
{
    const ULong second = 1000000000;
    struct vki_timespec limit = {(Long)(timeout / second), (Long)(timeout % second)};
    return KERNEL(ppoll, (UWord)files, count, (UWord)&limit);
}

Bool kernel_is_ready(Int fd, Short events, ULong timeout)
{
    return kernel_poll(&(struct vki_pollfd){.fd = fd, .events = events}, 1, timeout) > 0;
}

void kernel_read_file(const HChar *path, HChar *text, Int capacity)
{
    const Int fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    const Int length = fd >= 0 ? VG_(read)(fd, text, capacity - 1) : 0;
    text[VG_MAX(length, 0)] = '\0';
    if (fd >= 0)
        VG_(close)(fd);
}
