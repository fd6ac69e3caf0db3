/* Keeps as many small blocks alive as its argument says. */
#include <stdlib.h>

static void *volatile block;

int main(int argc, char **argv)
{
    for (long count = strtol(argv[argc - 1], NULL, 10); count > 0; count--)
        block = malloc(8);
    return 0;
}
