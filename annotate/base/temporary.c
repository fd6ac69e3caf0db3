/* Keeps a list of what is temporary. The list changes only while the fatal signals are held, so
 * their handler always sees it whole. */
#include "base/temporary.h"

#include "base/memory.h"
#include "base/signals.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 4
};

static Temporary *temporaries;
static pid_t owner; /* a forked child has the list and the handler too, until it execs */

static void remove_files_and_die(int number)
{
    if (getpid() == owner)
        for (const Temporary *temporary = temporaries; temporary != NULL;
             temporary = temporary->next)
            unlink(temporary->path);
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_all(void)
{
    while (temporaries != NULL)
        temporary_remove(temporaries);
}

static void install_handlers(void)
{
    owner = getpid();
    atexit(remove_all);
    const struct sigaction action = {.sa_handler = remove_files_and_die,
                                     .sa_mask = signals_fatal()};
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&action.sa_mask, number) == 1)
            sigaction(number, &action, NULL);
}

static bool make_file(Temporary *temporary, const char *parent)
{
    for (;;) {
        temporary->path = memory_printf("%s/" TEMPORARY_PREFIX "XXXXXX" TEMPORARY_SUFFIX, parent);
        temporary->descriptor = mkostemps(temporary->path, sizeof TEMPORARY_SUFFIX - 1, O_CLOEXEC);
        if (temporary->descriptor < 0)
            return false;
        flock(temporary->descriptor, LOCK_EX); /* some file systems have no locks */
        if (access(temporary->path, F_OK) == 0 || errno != ENOENT)
            return true;
        close(temporary->descriptor); /* `cgprof clean` came before the lock */
        free(temporary->path);
    }
}

static bool make_folder(Temporary *temporary, const char *parent)
{
    temporary->path = memory_printf("%s/cgprof-XXXXXX", parent);
    temporary->descriptor = -1;
    return mkdtemp(temporary->path) != NULL;
}

static Temporary *add(bool (*make)(Temporary *temporary, const char *parent), const char *parent)
{
    if (owner == 0)
        install_handlers();
    Temporary *temporary = memory_zeroed(1, sizeof *temporary);
    const sigset_t earlier = signals_hold();
    if (make(temporary, parent)) {
        temporary->next = temporaries;
        temporaries = temporary;
    } else {
        free(temporary->path);
        free(temporary);
        temporary = NULL;
    }
    signals_release(&earlier);
    return temporary;
}

static void forget(Temporary *temporary)
{
    const sigset_t earlier = signals_hold();
    Temporary **link = &temporaries;
    for (; *link != temporary; link = &(*link)->next)
        assert(*link != NULL);
    *link = temporary->next;
    signals_release(&earlier);
    if (temporary->descriptor >= 0)
        close(temporary->descriptor);
    free(temporary->path);
    free(temporary);
}

const char *temporary_system_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder != NULL && *folder == '/' ? folder : P_tmpdir;
}

Temporary *temporary_file(const char *parent)
{
    return add(make_file, parent);
}

Temporary *temporary_folder(const char *parent)
{
    return add(make_folder, parent);
}

bool temporary_remove(Temporary *temporary)
{
    bool existed = true;
    if (temporary->descriptor < 0)
        temporary_remove_tree(temporary->path);
    else
        existed = unlink(temporary->path) == 0;
    forget(temporary);
    return existed;
}

bool temporary_rename(Temporary *temporary, const char *target)
{
    if (rename(temporary->path, target) == 0) {
        forget(temporary);
        return true;
    }
    const int cause = errno;
    temporary_remove(temporary);
    errno = cause;
    return false;
}

FILE *temporary_stream(void)
{
    const int descriptor = memfd_create("cgprof", MFD_CLOEXEC);
    return descriptor >= 0 ? fdopen(descriptor, "w+") : NULL;
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *place)
{
    (void)file, (void)type, (void)place;
    remove(path);
    return 0;
}

void temporary_remove_tree(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool temporary_is_locked(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return true; /* another user's, for all we can tell still in use */
    const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return locked;
}
