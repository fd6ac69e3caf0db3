/* The tool's part of `valgrind --help`. */
#ifndef CGPROF_BASE_USAGE_H
#define CGPROF_BASE_USAGE_H

void usage_print(void);
void usage_print_debug(void);

#endif
