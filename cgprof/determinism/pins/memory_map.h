/* /proc/self/maps as the program gets it: without Valgrind's own memory, without device and inode
 * numbers, and with paths that do not depend on the folder that the program was started in. */
#ifndef CGPROF_DETERMINISM_PINS_MEMORY_MAP_H
#define CGPROF_DETERMINISM_PINS_MEMORY_MAP_H

#include "base/valgrind.h"

void memory_map_describe(XArray *text);

#endif
