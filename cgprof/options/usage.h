/* The tool's part of `valgrind --help`. */
#ifndef CGPROF_OPTIONS_USAGE_H
#define CGPROF_OPTIONS_USAGE_H

void usage_print(void);
void usage_print_debug(void);

#endif
