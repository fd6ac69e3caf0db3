/* How functions, files and objects are named in one part of a file. */
#ifndef CGPROF_OUTPUT_LABELS_H
#define CGPROF_OUTPUT_LABELS_H

#include "model/code/functions.h"

typedef enum {
    LABEL_OBJECT = 1 << 0,
    LABEL_FILE = 1 << 1
} LabelKind;

void labels_begin(void);
void labels_end(void);

/* Every function, by object, file and name. NULL past the last. */
const Function *labels_function_at(UInt index);
/* Writes a line such as `fl=(12) main.c`. */
void labels_write(const HChar *key, LabelKind kind, const Name *name);
/* The name has a suffix if another function has the same object, file and name. */
void labels_write_function(const HChar *key, const Function *function);

#endif
