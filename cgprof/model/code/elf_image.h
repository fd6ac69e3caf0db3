/* What a loaded ELF file says of itself, stripped or not. */
#ifndef CGPROF_MODEL_CODE_ELF_IMAGE_H
#define CGPROF_MODEL_CODE_ELF_IMAGE_H

#include "base/valgrind.h"

typedef struct {
    Addr start, end;
} Range;

static inline Bool range_holds(Range range, Addr address)
{
    return address - range.start < range.end - range.start;
}

/* Its end is not after its start if there is none. */
static inline Range range_overlap(Range a, Range b)
{
    return (Range){VG_MAX(a.start, b.start), VG_MIN(a.end, b.end)};
}

enum {
    BUILD_ID_MAX_BYTES = 32
};

typedef struct {
    Range code;         /* the loaded segment that was asked about */
    Range whole;        /* from its first segment to its last, with any gaps */
    Addr bias;          /* from an address in the file to one in memory */
    Range unwind_index; /* .eh_frame_hdr; can be empty */
    HChar build_id[2 * BUILD_ID_MAX_BYTES + 1];
    Bool has_symbol_table, has_debug_info, has_rust_code;
} ElfImage;

/* False unless the address is in a segment of an ELF file. */
Bool elf_image_find(Addr address, ElfImage *image);
/* The bounds of the function at an address, from the unwind tables. */
Bool elf_image_function(const ElfImage *image, Addr address, Range *function);

#endif
