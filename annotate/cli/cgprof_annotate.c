/* The cgprof_annotate program: `cgprof annotate` under a name like those of Valgrind's own. */
#include "cli/command.h"

int main(int argc, char **argv)
{
    return command_main(&annotate_command, argc, argv);
}
