/* How functions, files and objects are named in one part of a file. */
#ifndef CGPROF_OUTPUT_LABELS_H
#define CGPROF_OUTPUT_LABELS_H

#include "model/functions.h"

typedef enum {
    LABEL_OBJECT = 1 << 0,
    LABEL_FILE = 1 << 1,
    LABEL_FUNCTION = 1 << 2
} LabelKind;

void labels_begin(void);
void labels_end(void);

/* Every function, by object, file and name. NULL past the last. */
const Function *labels_function_at(UInt index);
/* Its name, with a suffix if another function has the same object, file and name. */
const Name *labels_name_of(const Function *function);
/* Writes a line such as `fn=(12) main`. */
void labels_write(const HChar *key, LabelKind kind, const Name *name);

#endif
