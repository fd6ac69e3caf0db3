/* A build is a job, so that all its processes can be stopped together. */
#include "run/build.h"

#include "base/files.h"
#include "base/temporary.h"
#include "run/jobs.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

/* A job gets SIGTERM if cgprof is killed outright. No compiler may then go on writing. */
#define SUPERVISOR "unset VALGRIND_LIB; trap 'kill -KILL 0' TERM; sh -c \"$1\" & wait $!"

static void on_ended(size_t index, void *context)
{
    (void)index, (void)context;
}

bool build_run(const char *command, const char *folder, char **log, Error *error)
{
    Temporary *output = temporary_file(temporary_system_folder());
    if (output == NULL)
        return FAIL(error, "cannot make a file in %s: %s. Set TMPDIR.", temporary_system_folder(),
                    strerror(errno));
    Job job = {.argv = (const char *[]){"sh", "-c", SUPERVISOR, "sh", command, NULL},
               .folder = folder,
               .input = "/dev/null",
               .output = output->path};
    const int stop = jobs_run(&job, 1, 1, on_ended, NULL);
    const bool ok = stop == 0 && job.cause == 0 && job.status == 0;
    if (!ok && stop == 0)
        *log = files_tail(output->path);
    temporary_remove(output);
    if (stop != 0) {
        raise(stop);
        return FAIL(error, "interrupted");
    }
    if (job.cause != 0)
        return FAIL(error, "cannot start the build: %s", strerror(job.cause));
    if (WIFSIGNALED(job.status))
        return FAIL(error, "the build was killed by signal %d", WTERMSIG(job.status));
    return ok || FAIL(error, "the build (%s) ended with exit status %d", command,
                      WEXITSTATUS(job.status));
}
