#include "determinism/time/children.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/time/clocks.h"
#include "options/options.h"

#define MAILBOX_NAME "cgprof-children"

enum {
    MFD_CLOEXEC = 1
};

typedef struct {
    ULong pid, time, cpu_time;
} Report;

static Int mailbox = -1;
static HChar *mailbox_path;
static XArray *reports; /* read from the mailbox, and not yet reaped */
static ULong read_size, reaped_cpu_time;
static UInt unreaped_count;

void children_before_fork(void)
{
    if (mailbox >= 0)
        return;
    const Word fd = KERNEL(memfd_create, (UWord)MAILBOX_NAME, MFD_CLOEXEC);
    if (fd < 0)
        return;
    mailbox = VG_(safe_fd)((Int)fd);
    mailbox_path = memory_format("/proc/%d/fd/%d", VG_(getpid)(), mailbox);
    reports = array_new(sizeof(Report));
}

void children_on_fork_in_parent(void)
{
    unreaped_count++;
}

void children_on_fork_in_child(void)
{
    options.inherited.mailbox = mailbox_path;
    options.inherited.cpu_time_at_fork = clocks_cpu_time();
    if (mailbox >= 0) {
        VG_(close)(mailbox);
        VG_(deleteXA)(reports);
    }
    mailbox = -1;
    mailbox_path = NULL;
    read_size = reaped_cpu_time = unreaped_count = 0;
}

/* The parent may have gone on as another program, which has another file under that number. */
static Bool is_mailbox(const HChar *path)
{
    static const HChar expected[] = "/memfd:" MAILBOX_NAME;
    HChar target[sizeof expected] = "";
    VG_(readlink)(path, target, sizeof target - 1);
    return VG_STREQ(target, expected);
}

void children_report_to_parent(void)
{
    const HChar *path = options.inherited.mailbox;
    const Int fd =
        path != NULL && is_mailbox(path) ? VG_(fd_open)(path, VKI_O_WRONLY | VKI_O_APPEND, 0) : -1;
    if (fd < 0)
        return;
    const Report report = {VG_(getpid)(), clocks_now(),
                           clocks_cpu_time() - options.inherited.cpu_time_at_fork +
                               reaped_cpu_time};
    VG_(write)(fd, &report, sizeof report);
    VG_(close)(fd);
}

Bool children_reap(Int pid)
{
    unreaped_count -= unreaped_count > 0;
    if (mailbox < 0)
        return False;
    Report report;
    while (KERNEL(pread64, mailbox, (UWord)&report, sizeof report, read_size) == sizeof report) {
        VG_(addToXA)(reports, &report);
        read_size += sizeof report;
    }
    for (Word i = VG_(sizeXA)(reports) - 1; i >= 0; i--) {
        report = ARRAY_AT(Report, reports, i);
        if (report.pid != (ULong)pid)
            continue;
        VG_(removeIndexXA)(reports, i);
        clocks_jump_to(report.time);
        reaped_cpu_time += report.cpu_time;
        return True;
    }
    return False;
}

UInt children_unreaped_count(void)
{
    return unreaped_count;
}

ULong children_cpu_time(void)
{
    return reaped_cpu_time;
}
