/* A buffered file that notices write errors, which Valgrind's own does not. One is open at a time.
 *
 * A regular file is written under a temporary name and renamed when it is whole. An addition to it
 * is one write, so that a kill leaves whole parts, and is taken back if it fails. No descriptor
 * stays open while the program runs. */
#ifndef CGPROF_OUTPUT_FILE_H
#define CGPROF_OUTPUT_FILE_H

#include "base/valgrind.h"

/* Whether the path leads to a device, a pipe or an open descriptor, which are written in place. */
Bool file_is_special(const HChar *path);

void file_create(const HChar *path);
/* Adds to the file that was last written. Fails if another file has taken its place. */
void file_append(const HChar *path);
/* What is written is the answer to the monitor command that is running. */
void file_open_answer(void);
/* Whether the path leads to the regular file that was last written, as it was left. */
Bool file_is_latest(const HChar *path);
/* Tells the user what went wrong, if anything did since it was opened, and then returns False. */
Bool file_close(void);

void file_character(HChar character);
void file_text(const HChar *text);
/* Text that must stay on its line. */
void file_name(const HChar *text);
void file_number(ULong number);
/* Each after a space. */
void file_numbers(const ULong *numbers, UInt count);
void file_printf(const HChar *format, ...) PRINTF_CHECK(1, 2);
/* Each of this run's events after a space, without trailing zeros, and the end of the line. */
void file_costs(const ULong *costs);

#endif
