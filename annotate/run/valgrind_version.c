/* Asks Valgrind for its version. The tool holds a core of its own, but takes the rest from there.
 */
#include "run/valgrind_version.h"

#include "base/process.h"
#include "base/temporary.h"
#include "cgprof_config.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECTED "valgrind-" CGPROF_VALGRIND_VERSION

const char *valgrind_launcher(void)
{
    const char *chosen = getenv("CGPROF_VALGRIND");
    return chosen != NULL && chosen[0] != '\0' ? chosen : CGPROF_VALGRIND;
}

static bool read_version(char *version, int size, Error *error)
{
    const char *const argv[] = {valgrind_launcher(), "--command-line-only=yes", "--tool=none",
                                "--version", NULL};
    FILE *output = temporary_stream();
    if (output == NULL)
        return FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    Process process;
    int status = 0;
    Error cause;
    const bool ran = process_create(&process, argv, PROCESS_INHERIT, fileno(output), &cause) &&
                     process_run(&process, &status, &cause);
    rewind(output);
    const bool answered = ran && status == 0 && fgets(version, size, output) != NULL;
    fclose(output);
    return answered ||
           FAIL(error, "%s does not run. Install " EXPECTED ", which cgprof was built for.",
                valgrind_launcher());
}

bool valgrind_check_version(Warn *warn, Error *error)
{
    char version[80];
    unsetenv("VALGRIND_LIB");
    if (!read_version(version, sizeof version, error))
        return false;
    version[strcspn(version, "\n")] = '\0';
    if (strcmp(version, EXPECTED) != 0) {
        Error warning;
        error_set(&warning,
                  "%s is %s, but cgprof was built for " EXPECTED
                  ". Configure, build and install cgprof again.",
                  valgrind_launcher(), version);
        warn(warning.text);
    }
    return true;
}
