/* Runs vgdb, and puts its failures into words that say what to do. */
#include "run/control/vgdb.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/temporary.h"
#include "base/text.h"
#include "cgprof_monitor.h"
#include "run/valgrind_version.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SECONDS_TO_ANSWER = 60 /* once the target listens; a large profile takes a few */
};

const char *answer_find(const char *answer, const char *prefix)
{
    for (const char *line = answer; *line != '\0'; line += *line == '\n') {
        if (text_starts_with(line, prefix))
            return line + strlen(prefix);
        line = strchrnul(line, '\n');
    }
    return NULL;
}

/* Its protocol changes between releases, so the one beside Valgrind comes before any in PATH. */
static char *find_vgdb(void)
{
    const char *valgrind = valgrind_launcher();
    char *path = memory_printf("%.*svgdb", (int)(text_base_name(valgrind) - valgrind), valgrind);
    if (access(path, X_OK) == 0)
        return path;
    free(path);
    return memory_printf("vgdb");
}

/* vgdb makes the names of its files from an option and two variables, which a service seldom shares
 * with the user's shell. Sets the variables, and returns the option. */
static char *adopt_channel(const char *channel)
{
    const char *mark = strstr(channel, TARGET_CHANNEL_MARK);
    const char *by = mark != NULL ? strstr(mark, "-by-") : NULL;
    assert(by != NULL);
    char *user = memory_printf("%s", by + strlen("-by-")), *on = strstr(user, "-on-");
    if (on != NULL) {
        *on = '\0';
        setenv("LOGNAME", user, 1);
        setenv("HOST", on + strlen("-on-"), 1);
    }
    free(user);
    return memory_printf("--vgdb-prefix=%.*s", (int)(mark - channel), channel);
}

static char *read_and_close(FILE *stream)
{
    char *text = NULL;
    size_t capacity = 0;
    if (stream != NULL) {
        rewind(stream);
        if (getdelim(&text, &capacity, '\0', stream) < 0) {
            free(text);
            text = NULL;
        }
        fclose(stream);
    }
    return text != NULL ? text : memory_printf("%s", "");
}

typedef struct {
    int status; /* as process_run_apart gives it */
    char *answer, *messages;
} Exchange;

static bool exchange_run(Exchange *exchange, const Connection *connection,
                         const char *const *commands, Error *error)
{
    char *const first[] = {find_vgdb(), adopt_channel(connection->target.channel),
                           memory_printf("--pid=%d", (int)connection->target.pid),
                           memory_printf("--cmd-time-out=%.0f", connection->timeout + 0.499)};
    TextList argv = {0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        ARRAY_PUSH(argv, first[i]);
    for (; *commands != NULL; commands++) {
        ARRAY_PUSH(argv, (const char *)"-c");
        ARRAY_PUSH(argv, *commands);
    }
    ARRAY_PUSH(argv, NULL);

    FILE *answer = temporary_stream(), *messages = temporary_stream();
    const bool ran = (answer != NULL && messages != NULL) ||
                     FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    /* A target waits for ever for a vgdb that it may not signal, as root's, and one that is killed
     * during its ptrace call takes the target with it. */
    if (ran)
        exchange->status =
            process_run_apart(argv.items, connection->target.user, fileno(answer), fileno(messages),
                              2 * connection->timeout + SECONDS_TO_ANSWER);
    exchange->answer = read_and_close(answer);
    exchange->messages = read_and_close(messages);
    for (size_t i = 0; i < COUNT_OF(first); i++)
        free(first[i]);
    free(argv.items);
    return ran;
}

static void exchange_free(Exchange *exchange)
{
    free(exchange->answer);
    free(exchange->messages);
}

static bool met_other_client(const Exchange *exchange)
{
    return exchange->status != 0 && strstr(exchange->messages, "already speaks") != NULL;
}

static const char *last_line(char *text)
{
    char *end = strchr(text, '\0');
    while (end > text && end[-1] == '\n')
        *--end = '\0';
    const char *line_break = strrchr(text, '\n');
    return line_break != NULL ? line_break + 1 : text;
}

static bool check_exchange(const Exchange *exchange, const Connection *connection, Error *error)
{
    const int pid = (int)connection->target.pid;
    if (exchange->status == 0)
        return true;
    if (!target_is_alive(&connection->target))
        return FAIL(error, "process %d ended before it answered", pid);
    if (exchange->status == PROCESS_STILL_RUNS)
        return FAIL(error,
                    "process %d has not finished its answer, and may still carry out the command. "
                    "Its profile may go to a pipe that nobody reads.",
                    pid);
    if (met_other_client(exchange))
        return FAIL(error, "process %d is busy with GDB or another vgdb; nothing was changed", pid);
    if (strstr(exchange->messages, "did not handle a command") == NULL)
        return FAIL(error, "vgdb cannot reach process %d: %s", pid, last_line(exchange->messages));
    if (strstr(exchange->messages, "PTRACE_ATTACH") == NULL)
        return FAIL(error,
                    "process %d did not answer in %g s; nothing was changed. --timeout waits "
                    "longer.",
                    pid, connection->timeout);
    return FAIL(error,
                "process %d waits in a system call, and ptrace, which would wake it, was refused; "
                "nothing was changed. Give the program work within --timeout (%g s), or allow "
                "ptrace: see seccomp, CAP_SYS_PTRACE and kernel.yama.ptrace_scope, and detach any "
                "debugger. It is also refused once the main thread has ended.",
                pid, connection->timeout);
}

static bool check_answer(const char *answer, const Target *target, Error *error)
{
    const char *failure = answer_find(answer, CGPROF_ANSWER_ERROR);
    if (failure != NULL)
        return FAIL(error, "process %d: %.*s", (int)target->pid, (int)strcspn(failure, "\n"),
                    failure);
    return answer_find(answer, "command '") == NULL || /* ...' not recognised, says the core */
           FAIL(error, "process %d runs an older cgprof, which lacks this command",
                (int)target->pid);
}

char *vgdb_send(const Connection *connection, const char *const *commands, Error *error)
{
    const Target *target = &connection->target;
    if (target_is_stopped(target)) {
        error_set(error, "process %d is stopped. SIGCONT lets it go on.", (int)target->pid);
        return NULL;
    }
    const double deadline = clock_seconds() + connection->timeout;
    Exchange exchange = {0};
    bool ok = exchange_run(&exchange, connection, commands, error);
    while (ok && met_other_client(&exchange) && clock_seconds() < deadline) {
        exchange_free(&exchange);
        ok = exchange_run(&exchange, connection, commands, error);
    }
    ok = ok && check_exchange(&exchange, connection, error) &&
         check_answer(exchange.answer, target, error);
    char *answer = ok ? exchange.answer : NULL;
    if (ok)
        exchange.answer = NULL;
    exchange_free(&exchange);
    return answer;
}
