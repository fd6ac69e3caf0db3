/* A target is known by its executable, which is the tool however it was started. */
#include "run/control/targets.h"

#include "base/text.h"
#include "read/input/scan.h"
#include "run/launch.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char text[64];
} ProcPath;

static ProcPath thread_path(pid_t thread, const char *name)
{
    ProcPath path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", (int)thread, name);
    return path;
}

/* Once the main thread has ended, only the others still show the process's files and memory. */
static ProcPath proc_path(pid_t pid, const char *name)
{
    const bool has_ended = access(thread_path(pid, "exe").text, F_OK) != 0 && errno == ENOENT;
    DIR *threads = has_ended ? opendir(thread_path(pid, "task").text) : NULL;
    if (threads == NULL)
        return thread_path(pid, name);
    pid_t other = 0;
    for (const struct dirent *entry;
         (other == 0 || other == pid) && (entry = readdir(threads)) != NULL;)
        other = (pid_t)strtol(entry->d_name, NULL, 10);
    closedir(threads);
    return thread_path(other != 0 ? other : pid, name);
}

static bool executable_is(pid_t pid, const char *name)
{
    char path[PATH_MAX] = {0};
    if (readlink(proc_path(pid, "exe").text, path, sizeof path - 1) < 0)
        return false;
    const char *base = text_base_name(path);
    /* It is deleted when cgprof is built or installed again. */
    return text_starts_with(base, name) &&
           (base[strlen(name)] == '\0' || strcmp(base + strlen(name), " (deleted)") == 0);
}

typedef struct {
    char state;
    pid_t parent;
    User user;
} ProcStatus;

/* Such a line has the real id, and then the effective one. */
static unsigned effective_id(const char *ids)
{
    char *rest = NULL;
    strtoul(ids, &rest, 10);
    return (unsigned)strtoul(rest, NULL, 10);
}

/* Zeroed if the process is gone. */
static ProcStatus read_status(pid_t pid)
{
    ProcStatus status = {0};
    FILE *file = fopen(proc_path(pid, "status").text, "re");
    if (file == NULL)
        return status;
    for (char line[256]; fgets(line, sizeof line, file) != NULL;) {
        const char *value = line;
        if (scan_prefix(&value, "State:"))
            status.state = *skip_blanks(value);
        else if (scan_prefix(&value, "PPid:"))
            status.parent = (pid_t)strtol(value, NULL, 10);
        else if (scan_prefix(&value, "Uid:"))
            status.user.uid = effective_id(value);
        else if (scan_prefix(&value, "Gid:"))
            status.user.gid = effective_id(value);
    }
    fclose(file);
    return status;
}

/* What follows the first word of the command line and its options, with blanks between. */
static char *read_operands(pid_t pid)
{
    MemoryStream operands;
    FILE *out = memory_stream_open(&operands), *file = fopen(proc_path(pid, "cmdline").text, "re");
    char *word = NULL;
    size_t capacity = 0, count = 0;
    bool in_options = true;
    for (size_t i = 0; file != NULL && getdelim(&word, &capacity, '\0', file) > 0; i++) {
        in_options &= i == 0 || word[0] == '-';
        if (!in_options)
            fprintf(out, "%s%s", count++ > 0 ? " " : "", word);
        in_options &= strcmp(word, "--") != 0;
    }
    free(word);
    if (file != NULL)
        fclose(file);
    return memory_stream_close(&operands);
}

static bool is_launcher(pid_t pid)
{
    char *operands = read_operands(pid);
    const bool is_run = text_starts_with(operands, "run ") && executable_is(pid, "cgprof");
    free(operands);
    return is_run;
}

/* A forked child has its parent's channel mapped until it makes one of its own. The path
 * starts at the root of the process, since a service can have a /tmp of its own. */
static char *find_channel(pid_t pid)
{
    FILE *maps = fopen(proc_path(pid, "maps").text, "re");
    if (maps == NULL)
        return NULL;
    char *mark = memory_printf(TARGET_CHANNEL_MARK "%d-by-", (int)pid), *line = NULL;
    char *channel = NULL;
    size_t capacity = 0;
    while (channel == NULL && getline(&line, &capacity, maps) > 0) {
        const char *path = strchr(line, '/');
        if (path != NULL && strstr(path, mark) != NULL)
            channel = memory_printf("%s%.*s", proc_path(pid, "root").text, (int)strcspn(path, "\n"),
                                    path);
    }
    free(line);
    free(mark);
    fclose(maps);
    return channel;
}

static Target describe(pid_t pid)
{
    const ProcStatus status = read_status(pid);
    return (Target){pid, is_launcher(status.parent) ? status.parent : 0, status.user,
                    read_operands(pid), find_channel(pid)};
}

TargetList targets_list(void)
{
    TargetList targets = {0};
    DIR *proc = opendir("/proc");
    if (proc == NULL)
        return targets;
    for (const struct dirent *entry; (entry = readdir(proc)) != NULL;) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && executable_is(pid, TOOL_NAME))
            ARRAY_PUSH(targets, describe(pid));
    }
    closedir(proc);
    return targets;
}

void targets_free(TargetList *targets)
{
    for (size_t i = 0; i < targets->count; i++)
        target_free(&targets->items[i]);
    free(targets->items);
}

/* 0 if it has none. */
static pid_t program_of(pid_t launcher)
{
    TargetList targets = targets_list();
    pid_t program = 0;
    for (size_t i = 0; i < targets.count; i++)
        if (targets.items[i].launcher == launcher)
            program = targets.items[i].pid;
    targets_free(&targets);
    return program;
}

bool target_find(Target *target, pid_t pid, Error *error)
{
    *target = (Target){0};
    if (kill(pid, 0) != 0)
        return FAIL(
            error, errno == EPERM ? "process %d belongs to another user" : "there is no process %d",
            (int)pid);
    const pid_t program = is_launcher(pid) ? program_of(pid) : pid;
    if (program == 0)
        return FAIL(error,
                    "the cgprof run %d has no program under cgprof: it is still starting, or has "
                    "called exec without --trace-children=yes",
                    (int)pid);
    if (access(proc_path(program, "exe").text, F_OK) != 0 && errno == EACCES)
        return FAIL(error, "cannot look at process %d: %s. It may have changed its user.",
                    (int)program, strerror(errno));
    if (!executable_is(program, TOOL_NAME))
        return FAIL(error,
                    "process %d does not run under cgprof. 'cgprof ctl list' shows which do.",
                    (int)program);
    *target = describe(program);
    return target_takes_commands(target, error);
}

/* A target that is sent a command but cannot open its own pipes would exit. */
bool target_takes_commands(const Target *target, Error *error)
{
    const int pid = (int)target->pid;
    struct stat file;
    if (target->channel == NULL)
        return FAIL(error,
                    "process %d takes no commands. It has --vgdb=no, is still starting, is in "
                    "another container, or is a forked child that has hardly run, which "
                    "--trace-children=yes would mend.",
                    pid);
    if (stat(target->channel, &file) != 0)
        return FAIL(error, "process %d has lost its pipes for commands: %s: %s", pid,
                    target->channel, strerror(errno));
    if (target->user.uid != 0 && target->user.uid != file.st_uid)
        return FAIL(error,
                    "process %d has changed its user, and can no longer open its pipes for "
                    "commands. Start it as that user.",
                    pid);
    return geteuid() == 0 || geteuid() == target->user.uid ||
           FAIL(error, "process %d belongs to another user", pid);
}

void target_free(Target *target)
{
    free(target->command);
    free(target->channel);
}

bool target_is_alive(const Target *target)
{
    return executable_is(target->pid, TOOL_NAME);
}

bool target_is_stopped(const Target *target)
{
    return read_status(target->pid).state == 'T';
}
