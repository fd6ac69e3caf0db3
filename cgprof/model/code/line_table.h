/* The source line of every address in one object, in a form that a file can hold as it is. */
#ifndef CGPROF_MODEL_CODE_LINE_TABLE_H
#define CGPROF_MODEL_CODE_LINE_TABLE_H

#include "model/code/elf_image.h"
#include "model/code/names.h"

typedef struct LineTable LineTable;

/* The core's answer for an address in memory: the path, or NULL. */
const Name *line_from_core(Addr address, UInt *line);

/* Asks the core about each address of the image. */
const LineTable *line_table_make(const ElfImage *image);
/* Like line_from_core, for an address in the object's file. */
const Name *line_table_find(const LineTable *table, Addr offset, UInt *line);

Bool line_table_write(const LineTable *table, Int descriptor);
/* NULL unless the file has a whole, undamaged table. */
const LineTable *line_table_read(Int descriptor);

#endif
