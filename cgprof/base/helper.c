#include "base/helper.h"

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 1 << 16
};

static Word fork_with(UWord exit_signal)
{
    const SysRes child = valgrind_syscall(__NR_clone, exit_signal, 0, 0);
    return sr_isError(child) ? -1 : (Word)sr_Res(child);
}

/* A process that has called exec signals its parent when it ends. So the helper is a grandchild,
 * and the child between, which signals nobody, ends at once. */
static void spawn(const HChar *path, Int socket)
{
    const Word child = fork_with(0);
    if (child > 0)
        VG_(do_syscall)(__NR_wait4, child, 0, __VKI_WALL, 0, 0, 0, 0, 0);
    if (child != 0)
        return;
    if (fork_with(VKI_SIGCHLD) == 0) {
        const HChar *arguments[] = {path, NULL};
        valgrind_syscall(__NR_dup3, socket, 0, 0);
        valgrind_syscall(__NR_dup3, socket, 1, 0);
        valgrind_syscall(__NR_execve, (UWord)path, (UWord)arguments, (UWord)(arguments + 1));
    }
    valgrind_syscall(__NR_exit_group, 0, 0, 0);
}

static HChar *path_of(const HChar *name)
{
    return memory_format("%s/%s", VG_(libdir), name);
}

Bool helper_exists(const HChar *name)
{
    HChar *path = path_of(name);
    const Bool exists = VG_(access)(path, False, False, True) == 0;
    VG_(free)(path);
    return exists;
}

Helper *helper_start(const HChar *name)
{
    HChar *path = path_of(name);
    Int ends[2];
    Helper *helper = NULL;
    if (helper_exists(name) &&
        !sr_isError(VG_(do_syscall)(__NR_socketpair, VKI_AF_UNIX, VKI_SOCK_STREAM, 0, (UWord)ends,
                                    0, 0, 0, 0))) {
        helper = memory_new(sizeof *helper);
        *helper = (Helper){VG_(safe_fd)(ends[0]), memory_new(FIRST_CAPACITY), FIRST_CAPACITY, 0, 0};
        const Int other_end = VG_(safe_fd)(ends[1]);
        spawn(path, other_end);
        VG_(close)(other_end);
    }
    VG_(free)(path);
    return helper;
}

void helper_close(Helper *helper)
{
    VG_(close)(helper->socket);
    VG_(free)(helper->buffer);
    VG_(free)(helper);
}

/* If the helper has ended, the next read says so. */
void helper_send(const Helper *helper, const HChar *text)
{
    VG_(do_syscall)
    (__NR_sendto, helper->socket, (UWord)text, VG_(strlen)(text), VKI_MSG_NOSIGNAL, 0, 0, 0, 0);
}

static Bool read_more(Helper *helper)
{
    helper->end -= helper->start;
    VG_(memmove)(helper->buffer, helper->buffer + helper->start, helper->end);
    helper->start = 0;
    if (helper->end == helper->capacity)
        helper->buffer = VG_(realloc)("cgprof.helper", helper->buffer, helper->capacity *= 2);
    Int count;
    do
        count = VG_(read)(helper->socket, helper->buffer + helper->end,
                          (Int)(helper->capacity - helper->end));
    while (count == -VKI_EINTR);
    helper->end += VG_MAX(count, 0);
    return count > 0;
}

HChar *helper_read_line(Helper *helper)
{
    for (SizeT length = 0;; length++) {
        if (helper->start + length == helper->end && !read_more(helper))
            return NULL;
        HChar *line = helper->buffer + helper->start;
        if (line[length] == '\n') {
            line[length] = '\0';
            helper->start += length + 1;
            return line;
        }
    }
}
