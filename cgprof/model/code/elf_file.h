/* Reads the ELF file behind one of the program's mappings. Its header need not be mapped next to
 * its code, or at all, and the file may have been deleted since. */
#ifndef CGPROF_MODEL_CODE_ELF_FILE_H
#define CGPROF_MODEL_CODE_ELF_FILE_H

#include "base/valgrind.h"

#include <elf.h>

typedef struct {
    NSegment mapping;
    Int fd; /* negative if the file is gone; then only its mapped parts can be read */
    Elf64_Ehdr header;
} ElfFile;

/* False, with nothing to close, unless an ELF file is mapped at the address. */
Bool elf_file_open(ElfFile *file, Addr address);
void elf_file_close(const ElfFile *file);

/* False past the last program header. */
Bool elf_file_segment(const ElfFile *file, UInt index, Elf64_Phdr *segment);

Bool elf_file_has_symbol_table(const ElfFile *file);
Bool elf_file_has_debug_info(const ElfFile *file);
/* By the compiler's signatures, which stripping keeps. */
Bool elf_file_has_rust_code(const ElfFile *file);

#endif
