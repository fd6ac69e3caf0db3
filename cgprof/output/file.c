#include "output/file.h"

#include "base/events.h"
#include "base/memory.h"

enum {
    BUFFER_SIZE = 1 << 16,
    MAX_LINKS = 40,
    NEW_FILE_MODE = 0666
};

static HChar buffer[BUFFER_SIZE];
static Int used, fd;
static UWord error;
static HChar *final_path, *temporary_path;

static Bool names_descriptor(const HChar *path)
{
    return VG_(string_match)("/dev/std*", path) || VG_(string_match)("/dev/fd/*", path) ||
           VG_(string_match)("/proc/*/fd/*", path);
}

/* Renaming onto a symbolic link would replace the link instead of its file. */
static HChar *follow_links(const HChar *start)
{
    HChar *path = memory_format("%s", start), target[VKI_PATH_MAX];
    for (Int i = 0; i < MAX_LINKS && !names_descriptor(path); i++) {
        const SSizeT length = VG_(readlink)(path, target, sizeof target - 1);
        if (length <= 0)
            break;
        target[length] = '\0';
        HChar *next = target[0] == '/' ? memory_format("%s", target)
                                       : memory_format("%s/%s", VG_(dirname)(path), target);
        VG_(free)(path);
        path = next;
    }
    return path;
}

Bool file_is_special(const HChar *path)
{
    struct vg_stat status;
    HChar *target = follow_links(path);
    const Bool special = names_descriptor(target) ||
                         (!sr_isError(VG_(stat)(target, &status)) && !VKI_S_ISREG(status.mode));
    VG_(free)(target);
    return special;
}

void file_open(const HChar *path, Bool append)
{
    final_path = follow_links(path);
    temporary_path = NULL;
    used = 0;
    Int flags = VKI_O_WRONLY | VKI_O_APPEND;
    if (!append && !file_is_special(path)) {
        temporary_path =
            memory_format("%s/.cgprof-%d.tmp", VG_(dirname)(final_path), VG_(getpid)());
        VG_(unlink)(temporary_path);
        flags = VKI_O_WRONLY | VKI_O_CREAT | VKI_O_EXCL;
    }
    const SysRes result =
        VG_(open)(temporary_path != NULL ? temporary_path : final_path, flags, NEW_FILE_MODE);
    error = sr_isError(result) ? sr_Err(result) : 0;
    fd = sr_isError(result) ? -1 : (Int)sr_Res(result);
}

/* A write to a closed pipe, or past the size limit, leaves a signal that the program would get. */
static void swallow_signal(Int number)
{
    const ULong set = 1ULL << (number - 1);
    VG_(do_syscall)
    (__NR_rt_sigtimedwait, (UWord)&set, 0, (UWord) & (struct vki_timespec){0}, sizeof set, 0, 0, 0,
     0);
}

static void flush(void)
{
    for (Int done = 0; done < used && error == 0;) {
        const Int written = VG_(write)(fd, buffer + done, used - done);
        if (written > 0)
            done += written;
        else if (written == -VKI_EAGAIN)
            VG_(poll)(&(struct vki_pollfd){.fd = fd, .events = VALGRIND_POLLOUT}, 1, -1);
        else if (written != -VKI_EINTR)
            error = written == 0 ? VKI_EIO : -written;
    }
    used = 0;
}

static const HChar *describe_error(void)
{
    return error == VKI_ENOSPC  ? "No space left on device"
           : error == VKI_EPIPE ? "Broken pipe"
           : error == VKI_EFBIG ? "File too large"
                                : VG_(strerror)(error);
}

Bool file_close(void)
{
    flush();
    if (fd >= 0)
        VG_(close)(fd);
    if (error == 0 && temporary_path != NULL && VG_(rename)(temporary_path, final_path) != 0)
        error = VKI_EPERM;
    if (error == VKI_EPIPE || error == VKI_EFBIG)
        swallow_signal(error == VKI_EPIPE ? VKI_SIGPIPE : VKI_SIGXFSZ);
    if (error != 0) {
        if (temporary_path != NULL)
            VG_(unlink)(temporary_path);
        VG_(umsg)("cgprof: cannot write the profile %s: %s\n", final_path, describe_error());
        VG_(umsg)("cgprof: name another place with --cgprof-out-file=FILE or cgprof run -o FILE\n");
    }
    VG_(free)(final_path);
    VG_(free)(temporary_path);
    return error == 0;
}

void file_character(HChar character)
{
    if (UNLIKELY(used == BUFFER_SIZE))
        flush();
    buffer[used++] = character;
}

void file_text(const HChar *text)
{
    for (; *text != '\0'; text++)
        file_character(*text);
}

void file_name(const HChar *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '\n' || *text == '\r')
            file_text(*text == '\n' ? "\\n" : "\\r");
        else
            file_character(*text);
    }
}

void file_number(ULong number)
{
    HChar digits[sizeof "18446744073709551615"], *first = digits + sizeof digits - 1;
    *first = '\0';
    do {
        *--first = (HChar)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    file_text(first);
}

static void print_character(HChar character, void *unused)
{
    (void)unused;
    file_character(character);
}

void file_printf(const HChar *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    VG_(vcbprintf)(print_character, NULL, format, arguments);
    va_end(arguments);
}

void file_costs(const ULong *costs)
{
    UInt count = events.column_count;
    while (count > 1 && costs[events.columns[count - 1]] == 0)
        count--;
    for (UInt i = 0; i < count; i++) {
        file_character(' ');
        file_number(costs[events.columns[i]]);
    }
    file_character('\n');
}
