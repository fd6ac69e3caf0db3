/* What all commands do at their start and their end. */
#include "cli/command.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"

#include <locale.h>
#include <stdlib.h>

int command_fail(const Error *error)
{
    text_write_line(stderr, "cgprof: ", error->text);
    return STATUS_ERROR;
}

void command_warn(const char *text)
{
    text_write_line(stderr, "cgprof: warning: ", text);
}

int command_finish_stdout(void)
{
    Output output;
    Error error;
    return output_open(&output, NULL, &error) && output_commit(&output, &error)
               ? STATUS_OK
               : command_fail(&error);
}

static void exit_for_want_of_memory(void)
{
    text_write_line(stderr, "cgprof: ", "out of memory");
    exit(STATUS_ERROR);
}

int command_main(const Command *command, int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stderr, NULL, _IOLBF, 0);
    memory_on_exhaustion(exit_for_want_of_memory);
    return command->run(argc, argv);
}
