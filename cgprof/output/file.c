#include "output/file.h"

#include "base/memory.h"
#include "model/counts/events.h"

enum {
    BUFFER_SIZE = 1 << 16,
    MAX_LINKS = 40,
    OPENING_SIZE = 128,
    ERROR_REPLACED = 1 << 16, /* no errno */
    NEW_FILE_MODE = 0666
};

static HChar *buffer;
static Long used, capacity;
static Int fd;
static UWord error;
static HChar *final_path, *temporary_path;
static Bool is_addition; /* to a regular file */
static Bool is_answer;

/* Tells the regular file that was last written from another run's. An inode's number alone does
 * not, since it is given out again as soon as the file is replaced. */
static struct {
    ULong device, inode;
    Long size;
    HChar opening[OPENING_SIZE]; /* which has the process id */
} latest;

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

static void read_opening(Int descriptor, HChar *opening)
{
    VG_(memset)(opening, 0, OPENING_SIZE);
    VG_(lseek)(descriptor, 0, VKI_SEEK_SET);
    VG_(read)(descriptor, opening, OPENING_SIZE);
}

static void remember_file(void)
{
    struct vg_stat status = {0};
    VG_(fstat)(fd, &status);
    latest.device = status.dev;
    latest.inode = status.ino;
    latest.size = status.size;
    read_opening(fd, latest.opening);
}

static Bool is_latest(Int descriptor)
{
    struct vg_stat status;
    HChar opening[OPENING_SIZE];
    read_opening(descriptor, opening);
    return VG_(fstat)(descriptor, &status) == 0 && status.dev == latest.device &&
           status.ino == latest.inode && status.size == latest.size &&
           VG_(memcmp)(opening, latest.opening, OPENING_SIZE) == 0;
}

Bool file_is_latest(const HChar *path)
{
    const Int descriptor = VG_(fd_open)(path, VKI_O_RDONLY | VKI_O_NONBLOCK, 0);
    if (descriptor < 0)
        return False;
    const Bool is_same = is_latest(descriptor);
    VG_(close)(descriptor);
    return is_same;
}

/* The path is NULL for an answer. */
static void begin(const HChar *path)
{
    is_answer = path == NULL;
    final_path = is_answer ? NULL : follow_links(path);
    temporary_path = NULL;
    is_addition = False;
    used = 0;
}

static void open_descriptor(const HChar *path, Int flags)
{
    const SysRes result = VG_(open)(path, flags, NEW_FILE_MODE);
    error = sr_isError(result) ? sr_Err(result) : 0;
    fd = sr_isError(result) ? -1 : (Int)sr_Res(result);
}

void file_create(const HChar *path)
{
    begin(path);
    if (file_is_special(path)) {
        open_descriptor(final_path, VKI_O_WRONLY | VKI_O_APPEND);
        return;
    }
    temporary_path = memory_format("%s/.cgprof-%d.tmp", VG_(dirname)(final_path), VG_(getpid)());
    VG_(unlink)(temporary_path);
    open_descriptor(temporary_path, VKI_O_RDWR | VKI_O_CREAT | VKI_O_EXCL);
    /* Tells cgprof clean that it is in use, even where this process id means nothing. */
    valgrind_syscall(__NR_flock, fd, VALGRIND_LOCK_EX, 0);
}

void file_append(const HChar *path)
{
    begin(path);
    is_addition = !file_is_special(path);
    open_descriptor(final_path, (is_addition ? VKI_O_RDWR : VKI_O_WRONLY) | VKI_O_APPEND);
    if (error == 0 && is_addition && !is_latest(fd))
        error = ERROR_REPLACED;
}

void file_open_answer(void)
{
    begin(NULL);
    fd = -1;
    error = 0;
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
    if (is_answer && used > 0) {
        buffer[used] = '\0';
        VG_(gdb_printf)("%s", buffer);
        used = 0;
    }
    for (Long done = 0; done < used && error == 0;) {
        const Int written = VG_(write)(fd, buffer + done, VG_MIN(used - done, 1 << 30));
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
    if (error == ERROR_REPLACED)
        return "another run has replaced or changed it since the last dump";
    return error == VKI_ENOSPC  ? "No space left on device"
           : error == VKI_EPIPE ? "Broken pipe"
           : error == VKI_EFBIG ? "File too large"
                                : VG_(strerror)(error);
}

Bool file_close(void)
{
    flush();
    if (error == 0 && (is_addition || temporary_path != NULL))
        remember_file();
    if (error != 0 && error != ERROR_REPLACED && is_addition && fd >= 0)
        valgrind_syscall(__NR_ftruncate, fd, latest.size, 0);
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

static NEVER_INLINE void make_room(void)
{
    if (capacity > 0 && !is_addition) {
        flush();
        return;
    }
    capacity = VG_MAX(2 * capacity, BUFFER_SIZE);
    buffer = VG_(realloc)("cgprof.file", buffer, capacity + 1); /* for a NUL */
}

void file_character(HChar character)
{
    if (UNLIKELY(used == capacity))
        make_room();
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

void file_numbers(const ULong *numbers, UInt count)
{
    for (UInt i = 0; i < count; i++) {
        file_character(' ');
        file_number(numbers[i]);
    }
}

void file_costs(const ULong *costs)
{
    ULong columns[EVENT_LIMIT];
    events_to_columns(costs, columns);
    UInt count = events.column_count;
    while (count > 1 && columns[count - 1] == 0)
        count--;
    for (UInt i = 0; i < count; i++) {
        file_character(' ');
        file_number(columns[i]);
    }
    file_character('\n');
}
