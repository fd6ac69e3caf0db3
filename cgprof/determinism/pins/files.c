#include "determinism/pins/files.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/pins/cores.h"
#include "determinism/pins/memory_map.h"
#include "determinism/time/clocks.h"

/* The clock that stamps files can be this far behind. */
#define FILE_CLOCK_STEP (10 * MILLISECOND)
/* By default, Linux renews an access time that is this old, or older than the last change. */
#define ACCESS_TIME_LIFE (SECOND * 60 * 60 * 24)

enum {
    PRIVATE_FOLDER = 0700, /* as mkdtemp makes it */
    LONGEST_PATH = 128     /* of those that matter here */
};

/* Under /proc and /sys, and the same in each run on one machine. */
static const HChar *const steady_paths[] = {"/proc/filesystems",
                                            "/proc/mounts",
                                            "/proc/version*",
                                            "/proc/sys/vm/*",
                                            "/proc/sys/net/core/somaxconn",
                                            "/proc/sys/kernel/*_max",
                                            "/proc/sys/kernel/os*",
                                            "/proc/sys/kernel/cap_last_cap",
                                            "/proc/sys/crypto/*",
                                            "/proc/self/auxv",
                                            "/proc/self/cmdline",
                                            "/proc/self/comm",
                                            "/proc/self/cwd/*",
                                            "/proc/self/exe",
                                            "/proc/self/fd/*",
                                            "/proc/self/mounts",
                                            "/proc/self/task/*/comm",
                                            "/sys/devices/system/cpu",
                                            "/sys/devices/system/cpu/kernel_max",
                                            "/sys/devices/system/cpu/*/cache/*",
                                            "/sys/devices/system/cpu/*/topology/*",
                                            "/sys/kernel/mm/*"};

static ULong real_start;
/* Files whose access time the program has seen, and which a read would move for the next run. */
static WordFM *stale_inodes;

void files_init(void)
{
    real_start = clocks_real(VKI_CLOCK_REALTIME) - FILE_CLOCK_STEP;
    stale_inodes = VG_(newFM)(VG_(malloc), "cgprof.files", VG_(free), NULL);
}

Int files_path_argument(Syscall syscall)
{
    switch (syscall) {
    case SYSCALL_ACCESS:
    case SYSCALL_LSTAT:
    case SYSCALL_OPEN:
    case SYSCALL_READLINK:
    case SYSCALL_STAT:
        return 0;
    case SYSCALL_FACCESSAT:
    case SYSCALL_NEWFSTATAT:
    case SYSCALL_OPENAT:
    case SYSCALL_READLINKAT:
    case SYSCALL_STATX:
        return 1;
    default:
        return -1;
    }
}

static void replace_content(UWord fd, UWord open_flags, XArray *text)
{
    const Word copy = KERNEL(memfd_create, (UWord) "cgprof");
    if (copy < 0)
        return;
    if (VG_(sizeXA)(text) > 0)
        KERNEL(pwrite64, copy, (UWord)VG_(indexXA)(text, 0), VG_(sizeXA)(text));
    KERNEL(dup3, copy, fd, open_flags & VALGRIND_O_CLOEXEC);
    KERNEL(close, copy);
}

static Bool is_steady(const HChar *path)
{
    Bool is_listed = False;
    for (UInt i = 0; i < COUNT_OF(steady_paths); i++)
        is_listed |= VG_(string_match)(steady_paths[i], path);
    return is_listed;
}

static Bool is_own_map(const HChar *path)
{
    HChar by_number[sizeof "/proc/2147483647/maps"];
    VG_(sprintf)(by_number, "/proc/%d/maps", VG_(getpid)());
    return VG_STREQ(path, "/proc/self/maps") || VG_STREQ(path, by_number);
}

static void after_open(Addr path_address, UWord flags, Word result)
{
    HChar path[LONGEST_PATH];
    if (result == -VKI_EEXIST)
        unpinned_note(UNPINNED_TAKEN_NAME);
    struct vg_stat status;
    if (result >= 0 && VG_(fstat)((Int)result, &status) == 0 &&
        VG_(lookupFM)(stale_inodes, NULL, NULL, status.ino))
        unpinned_note(UNPINNED_FILE_TIMES);
    client_copy_string(path, sizeof path, path_address);
    if (result < 0 || !(VG_(string_match)("/proc/*", path) || VG_(string_match)("/sys/*", path)))
        return;
    XArray *text = array_new(sizeof(HChar));
    const Bool is_map = is_own_map(path);
    if (is_map)
        memory_map_describe(text);
    if (is_map || cores_describe(path, text))
        replace_content(result, flags, text);
    else if (!is_steady(path))
        unpinned_note(UNPINNED_SYSTEM_FILES);
    VG_(deleteXA)(text);
}

/* Asking by descriptor is left out: libc does that for each stream, to choose a buffer. */
static void after_status(Addr path_address, UInt mode, ULong inode, ULong accessed, ULong changed)
{
    HChar path[2];
    client_copy_string(path, sizeof path, path_address);
    if (path[0] == '\0' || !(VKI_S_ISREG(mode) || VKI_S_ISDIR(mode)))
        return;
    if (VKI_S_ISREG(mode) && changed >= real_start)
        unpinned_note(UNPINNED_FILE_TIMES);
    if (accessed <= changed || accessed + ACCESS_TIME_LIFE < real_start)
        VG_(addToFM)(stale_inodes, inode, 0);
}

static void after_stat(Addr path, const struct vki_stat *status)
{
    after_status(path, status->st_mode, status->st_ino,
                 status->st_atime * SECOND + status->st_atime_nsec,
                 status->st_ctime * SECOND + status->st_ctime_nsec);
}

static void after_statx(Addr path, const struct vki_statx *status)
{
    after_status(path, status->stx_mode, status->stx_ino,
                 status->stx_atime.tv_sec * SECOND + status->stx_atime.tv_nsec,
                 status->stx_ctime.tv_sec * SECOND + status->stx_ctime.tv_nsec);
}

void files_after_call(const Call *call, Word result)
{
    const Syscall syscall = call->syscall;
    const UWord *from_path = call->arguments + (files_path_argument(syscall) == 1);
    if (syscall == SYSCALL_OPEN || syscall == SYSCALL_OPENAT) {
        after_open(from_path[0], from_path[1], result);
    } else if (syscall == SYSCALL_MKDIR || syscall == SYSCALL_MKDIRAT) {
        if (result == -VKI_EEXIST &&
            call->arguments[1 + (syscall == SYSCALL_MKDIRAT)] == PRIVATE_FOLDER)
            unpinned_note(UNPINNED_TAKEN_NAME);
    } else if (result < 0) {
        return;
    } else if (syscall == SYSCALL_STAT || syscall == SYSCALL_LSTAT ||
               syscall == SYSCALL_NEWFSTATAT) {
        after_stat(from_path[0], (const struct vki_stat *)from_path[1]);
    } else if (syscall == SYSCALL_STATX) {
        after_statx(from_path[0], (const struct vki_statx *)call->arguments[4]);
    } else if (syscall == SYSCALL_STATFS || syscall == SYSCALL_FSTATFS) {
        /* A disk's free space. File systems without blocks have none. */
        if (((const struct vki_statfs *)call->arguments[1])->f_blocks != 0)
            unpinned_note(UNPINNED_SYSTEM_FILES);
    } else if (syscall == SYSCALL_IO_SETUP || syscall == SYSCALL_IO_URING_SETUP) {
        unpinned_note(UNPINNED_ASYNCHRONOUS_IO);
    }
}
