/* The cgprof program: the table of commands. */
#include "cli/options.h"

#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {
    &run_command,   &annotate_command, &graph_command, &flame_command,
    &html_command,  &export_command,   &diff_command,  &check_command,
    &merge_command, &coverage_command, &clean_command,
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

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_ERROR;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_overview(stdout);
        return command_finish_stdout();
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i]->name) == 0)
            return command_main(commands[i], argc - 1, argv + 1);

    options_answer_standard(commands[0], (const Option *[]){NULL}, argv[1]); /* --version */
    Error error;
    error_set(&error, "there is no command '%s'. 'cgprof --help' lists them.", argv[1]);
    return command_fail(&error);
}
