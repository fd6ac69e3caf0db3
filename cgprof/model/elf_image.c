#include "model/elf_image.h"

#include <elf.h>

#include "base/memory.h"

/* Walks down the mappings of one file to the one that starts with its first byte. */
static const Elf64_Ehdr *find_header(const NSegment *segment)
{
    const NSegment *candidate = segment;
    while (candidate != NULL && candidate->offset != 0) {
        candidate = VG_(am_find_nsegment)(candidate->start - 1);
        if (candidate != NULL && (candidate->dev != segment->dev || candidate->ino != segment->ino))
            return NULL;
    }
    return candidate != NULL ? client_readable(candidate->start, sizeof(Elf64_Ehdr)) : NULL;
}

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

Bool elf_image_find(Addr address, ElfImage *image)
{
    const NSegment *mapping = VG_(am_find_nsegment)(address);
    if (mapping == NULL || mapping->kind != SkFileC)
        return False;
    const Elf64_Ehdr *header = find_header(mapping);
    if (header == NULL || VG_(memcmp)(header->e_ident, ELFMAG, SELFMAG) != 0)
        return False;
    const Elf64_Phdr *segments =
        client_readable((Addr)header + header->e_phoff, header->e_phnum * sizeof *segments);
    if (segments == NULL)
        return False;

    *image = (ElfImage){0};
    const Addr file_offset = address - mapping->start + mapping->offset;
    for (const Elf64_Phdr *s = segments; s < segments + header->e_phnum; s++) {
        if (s->p_type == PT_LOAD && file_offset - s->p_offset < s->p_filesz) {
            image->bias = address - (s->p_vaddr + file_offset - s->p_offset);
            image->code = loaded_range(s, image->bias);
        }
    }
    if (!range_holds(image->code, address))
        return False;
    for (const Elf64_Phdr *s = segments; s < segments + header->e_phnum; s++) {
        const Range range = loaded_range(s, image->bias);
        if (s->p_type == PT_GNU_EH_FRAME)
            image->unwind_index = range;
        else if (s->p_type == PT_NOTE && is_readable(range))
            read_build_id(range, image->build_id);
    }
    return True;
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
