#include "determinism/pins/random.h"

#include "base/memory.h"
#include "options/options.h"

enum {
    DEVICE_RANDOM = 0x108, /* major 1, minor 8 */
    DEVICE_URANDOM = 0x109
};

static ULong *streams; /* by thread id */

ULong random_draw(ULong *stream)
{
    *stream += 0x9e3779b97f4a7c15ULL;
    return hash_mix(hash_mix(0, *stream), 0);
}

ULong random_next(ThreadId tid)
{
    return random_draw(&streams[tid]);
}

void random_start_thread(ThreadId parent, ThreadId child)
{
    if (streams == NULL)
        streams = memory_new(VG_N_THREADS * sizeof *streams);
    streams[child] = parent != VG_INVALID_THREADID
                         ? random_next(parent)
                         : hash_mix(options.seed, options.inherited.random);
}

void random_fill(ThreadId tid, void *bytes, SizeT size)
{
    for (SizeT done = 0; bytes != NULL && done < size; done += sizeof(ULong)) {
        const ULong word = random_next(tid);
        VG_(memcpy)((UChar *)bytes + done, &word, VG_MIN(sizeof word, size - done));
    }
}

/* Asked at every read, since a descriptor can be inherited, duplicated or passed in a message. */
static Bool is_random_device(UWord fd)
{
    struct vg_stat status;
    return VG_(fstat)((Int)fd, &status) == 0 && VKI_S_ISCHR(status.mode) &&
           (status.rdev == DEVICE_RANDOM || status.rdev == DEVICE_URANDOM);
}

static void fill_vector(ThreadId tid, Addr address, UWord count, SizeT size)
{
    const struct vki_iovec *vector = client_readable(address, count * sizeof *vector);
    for (UWord i = 0; vector != NULL && i < count && size > 0; i++) {
        const SizeT length = VG_MIN(size, vector[i].iov_len);
        random_fill(tid, client_writable((Addr)vector[i].iov_base, length), length);
        size -= length;
    }
}

void random_after_call(const Call *call, UWord result)
{
    const ThreadId tid = call->tid;
    const UWord *arguments = call->arguments;
    switch (call->syscall) {
    case SYSCALL_GETRANDOM:
        random_fill(tid, client_writable(arguments[0], result), result);
        break;
    case SYSCALL_READ:
    case SYSCALL_PREAD64:
        if (is_random_device(arguments[0]))
            random_fill(tid, client_writable(arguments[1], result), result);
        break;
    case SYSCALL_READV:
    case SYSCALL_PREADV:
    case SYSCALL_PREADV2:
        if (is_random_device(arguments[0]))
            fill_vector(tid, arguments[1], arguments[2], result);
        break;
    default:
        break;
    }
}
