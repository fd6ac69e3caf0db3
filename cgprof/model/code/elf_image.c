#include "model/code/elf_image.h"

#include "base/memory.h"
#include "model/code/elf_file.h"

static Range loaded_range(const Elf64_Phdr *segment, Addr bias)
{
    return (Range){bias + segment->p_vaddr, bias + segment->p_vaddr + segment->p_memsz};
}

static Bool is_readable(Range range)
{
    return client_readable(range.start, range.end - range.start) != NULL;
}

static void read_build_id(Range notes, HChar *hex)
{
    for (Addr next = notes.start; next + sizeof(Elf64_Nhdr) <= notes.end;) {
        const Elf64_Nhdr *note = (const Elf64_Nhdr *)next;
        const UChar *content = (const UChar *)(note + 1) + VG_ROUNDUP((Addr)note->n_namesz, 4);
        next = (Addr)content + VG_ROUNDUP((Addr)note->n_descsz, 4);
        if (next > notes.end || note->n_type != NT_GNU_BUILD_ID || note->n_namesz != sizeof "GNU" ||
            VG_(memcmp)(note + 1, "GNU", sizeof "GNU") != 0)
            continue;
        for (SizeT i = 0; i < note->n_descsz && i < BUILD_ID_MAX_BYTES; i++)
            VG_(sprintf)(hex + 2 * i, "%02x", content[i]);
    }
}

/* Sets the image's bias and code. */
static Bool find_code(const ElfFile *file, Addr address, ElfImage *image)
{
    const Addr file_offset = address - file->mapping.start + file->mapping.offset;
    Elf64_Phdr segment;
    for (UInt i = 0; elf_file_segment(file, i, &segment); i++) {
        if (segment.p_type == PT_LOAD && file_offset - segment.p_offset < segment.p_filesz) {
            image->bias = address - (segment.p_vaddr + file_offset - segment.p_offset);
            image->code = loaded_range(&segment, image->bias);
        }
    }
    return range_holds(image->code, address);
}

static void describe_image(const ElfFile *file, ElfImage *image)
{
    image->whole = image->code;
    Elf64_Phdr segment;
    for (UInt i = 0; elf_file_segment(file, i, &segment); i++) {
        const Range range = loaded_range(&segment, image->bias);
        if (segment.p_type == PT_LOAD)
            image->whole = (Range){VG_MIN(image->whole.start, range.start),
                                   VG_MAX(image->whole.end, range.end)};
        else if (segment.p_type == PT_GNU_EH_FRAME)
            image->unwind_index = range;
        else if (segment.p_type == PT_NOTE && is_readable(range))
            read_build_id(range, image->build_id);
    }
    image->has_symbol_table = elf_file_has_symbol_table(file);
    image->has_debug_info = elf_file_has_debug_info(file);
    image->has_rust_code = elf_file_has_rust_code(file);
}

Bool elf_image_find(Addr address, ElfImage *image)
{
    ElfFile file;
    if (!elf_file_open(&file, address))
        return False;
    *image = (ElfImage){0};
    const Bool found = find_code(&file, address, image);
    if (found)
        describe_image(&file, image);
    elf_file_close(&file);
    return found;
}

/* The one layout of .eh_frame_hdr that linkers write. Offsets count from its start. */
typedef struct {
    UChar encodings[4];
    Int eh_frame;
    UInt count;
    struct {
        Int function, description;
    } entries[];
} UnwindIndex;

#define UNWIND_INDEX_ENCODINGS "\x01\x1b\x03\x3b"

typedef struct {
    UInt length, common_entry;
    Int start; /* counted from this field */
    UInt size;
} FrameDescription;

Bool elf_image_function(const ElfImage *image, Addr address, Range *function)
{
    const Addr base = image->unwind_index.start;
    const SizeT size = image->unwind_index.end - base;
    const UnwindIndex *index = size >= sizeof *index ? client_readable(base, size) : NULL;
    if (index == NULL || VG_(memcmp)(index->encodings, UNWIND_INDEX_ENCODINGS, 4) != 0 ||
        index->count == 0 || index->count > (size - sizeof *index) / sizeof index->entries[0])
        return False;

    UInt low = 0;
    for (UInt high = index->count; high - low > 1;) {
        const UInt middle = low + (high - low) / 2;
        *(base + index->entries[middle].function <= address ? &low : &high) = middle;
    }
    const FrameDescription *frame =
        client_readable(base + index->entries[low].description, sizeof *frame);
    function->start = base + index->entries[low].function;
    if (frame == NULL || (Addr)&frame->start + frame->start != function->start)
        return False;
    function->end = function->start + frame->size;
    return range_holds(*function, address);
}
