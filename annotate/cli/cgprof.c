/* The cgprof program: the table of commands. */
#include "cli/options.h"

#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {
    &run_command,   &annotate_command, &browse_command, &graph_command, &flame_command,
    &html_command,  &export_command,   &diff_command,   &check_command, &history_command,
    &merge_command, &coverage_command, &clean_command,  &ctl_command,
};

static void print_overview(FILE *out)
{
    fputs("Usage: cgprof COMMAND [OPTIONS] [ARGUMENTS]\n"
          "Count a program's instructions, cache misses and allocations.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-10s %s\n", commands[i]->name, commands[i]->purpose);
    fputs("\nExamples:\n"
          "  cgprof run -o profile.out -- ./program\n"
          "  cgprof annotate profile.out\n"
          "\n'cgprof COMMAND --help' describes a command, and 'cgprof --version' gives the "
          "version.\n",
          out);
}

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_ERROR;
    }
    const char *word = argv[1];
    const Command *command = find_command(word);
    if (command != NULL)
        return command_main(command, argc - 1, argv + 1);

    if (strcmp(word, "--version") == 0) {
        options_print_version();
    } else if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 &&
               strcmp(word, "help") != 0) {
        Error error;
        error_set(&error, "there is no command '%s'. 'cgprof --help' lists them.", word);
        return command_fail(&error);
    } else if (argc > 2 && (command = find_command(argv[2])) != NULL) {
        return command_main(command, 2, (char *[]){argv[2], (char[]){"--help"}, NULL});
    } else {
        print_overview(stdout);
    }
    return command_finish_stdout();
}
