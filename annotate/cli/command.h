/* The commands of cgprof, and how they end. */
#ifndef ANNOTATE_CLI_COMMAND_H
#define ANNOTATE_CLI_COMMAND_H

#include "base/error.h"

enum {
    STATUS_OK = 0,
    STATUS_ERROR = 2,
    STATUS_LIMIT_EXCEEDED = 3
};

/* Which profiles of CGPROF_DIR a command reads if no file is named. */
typedef enum {
    CHOOSE_NEWEST,
    CHOOSE_TWO_NEWEST,
    CHOOSE_ALL
} ProfileChoice;

typedef struct {
    const char *name;
    const char *purpose;               /* one line */
    const char *arguments;             /* for the usage line */
    const char *examples;              /* whole indented lines */
    const char *actions;               /* optional: whole indented lines */
    const char *tool_options;          /* optional: whole indented lines */
    int (*run)(int argc, char **argv); /* argv[0] is the command; returns the exit status */
    char *(*find_profile)(void);       /* optional: what to read with no file and no CGPROF_DIR */
    ProfileChoice choice;
} Command;

extern const Command run_command, annotate_command, browse_command, graph_command, flame_command,
    html_command, export_command, diff_command, check_command, history_command, coverage_command,
    merge_command, clean_command, ctl_command;

/* Sets up the process, and runs the command. */
int command_main(const Command *command, int argc, char **argv);

/* Prints the error, and returns STATUS_ERROR. */
int command_fail(const Error *error);
void command_warn(const char *text);

/* The exit status after printing to stdout directly. */
int command_finish_stdout(void);

#endif
