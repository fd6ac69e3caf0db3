#include "model/code/line_table.h"

#include "base/memory.h"

enum {
    MAX_TABLE_SIZE = 1 << 30
};

/* Holds up to the next one. */
typedef struct {
    UInt offset;
    UInt path; /* its place in the texts; 0 for none */
    UInt line;
} Row;

struct LineTable {
    UWord hash; /* of all that follows */
    UInt row_count, text_size;
    Row rows[]; /* the first is at offset 0. The texts follow, each ending in a zero */
};

static SizeT size_of(UWord row_count, UWord text_size)
{
    return sizeof(LineTable) + row_count * sizeof(Row) + text_size;
}

static const HChar *texts_of(const LineTable *table)
{
    return (const HChar *)(table->rows + table->row_count);
}

static UWord hash_of(const LineTable *table)
{
    return hash_bytes(1, &table->row_count,
                      size_of(table->row_count, table->text_size) - sizeof table->hash);
}

/* The result lasts until the next call. */
static const HChar *join_path(const HChar *folder, const HChar *file)
{
    static HChar *path;
    static SizeT capacity;
    if (folder[0] == '\0' || file[0] == '/')
        return file;
    const SizeT size = VG_(strlen)(folder) + VG_(strlen)(file) + 2;
    if (size > capacity)
        path = VG_(realloc)("cgprof.lines", path, capacity = size);
    return VG_(strcat)(VG_(strcat)(VG_(strcpy)(path, folder), "/"), file);
}

const Name *line_from_core(Addr address, UInt *line)
{
    const HChar *file, *folder;
    return VG_(get_filename_linenum)(VG_(current_DiEpoch)(), address, &file, &folder, line)
               ? name_intern(join_path(folder, file))
               : NULL;
}

/* It makes no Name, whose number would then depend on whether the run has made a table. */
static UInt place_of(const HChar *path, XArray *texts, WordFM *places)
{
    const SizeT size = VG_(strlen)(path) + 1;
    const UWord hash = hash_bytes(0, path, size);
    UWord place;
    if (!VG_(lookupFM)(places, NULL, &place, hash) ||
        !VG_STREQ(VG_(indexXA)(texts, (Word)place), path)) {
        place = VG_(addBytesToXA)(texts, path, (Word)size);
        VG_(addToFM)(places, hash, place);
    }
    return place;
}

static void add_rows(const ElfImage *image, XArray *rows, XArray *texts)
{
    WordFM *places = VG_(newFM)(VG_(malloc), "cgprof.lines", VG_(free), NULL);
    const HChar *last_file = NULL, *last_folder = NULL; /* the core keeps one copy of each */
    Row last = {0};
    VG_(addToXA)(rows, &last);
    VG_(addBytesToXA)(texts, "", 1);
    for (Addr address = image->whole.start; address < image->whole.end;
         address += VG_MIN_INSTR_SZB) {
        const HChar *file = NULL, *folder = NULL;
        Row row = {.offset = address - image->bias};
        if (VG_(get_filename_linenum)(VG_(current_DiEpoch)(), address, &file, &folder, &row.line))
            row.path = last.path != 0 && file == last_file && folder == last_folder
                           ? last.path
                           : place_of(join_path(folder, file), texts, places);
        if (row.path != last.path || row.line != last.line)
            VG_(addToXA)(rows, &row);
        last = row;
        last_file = file;
        last_folder = folder;
    }
    VG_(deleteFM)(places, NULL, NULL);
}

const LineTable *line_table_make(const ElfImage *image)
{
    tl_assert(image->whole.end - image->bias <= ~0U);
    XArray *rows = array_new(sizeof(Row)), *texts = array_new(1);
    add_rows(image, rows, texts);
    LineTable *table = memory_new(size_of(VG_(sizeXA)(rows), VG_(sizeXA)(texts)));
    table->row_count = VG_(sizeXA)(rows);
    table->text_size = VG_(sizeXA)(texts);
    VG_(memcpy)(table->rows, VG_(indexXA)(rows, 0), table->row_count * sizeof(Row));
    VG_(memcpy)(table->rows + table->row_count, VG_(indexXA)(texts, 0), table->text_size);
    table->hash = hash_of(table);
    VG_(deleteXA)(rows);
    VG_(deleteXA)(texts);
    return table;
}

const Name *line_table_find(const LineTable *table, Addr offset, UInt *line)
{
    UInt low = 0;
    for (UInt high = table->row_count; high - low > 1;) {
        const UInt middle = low + (high - low) / 2;
        *(table->rows[middle].offset <= offset ? &low : &high) = middle;
    }
    const Row *row = &table->rows[low];
    *line = row->line;
    return row->path != 0 ? name_intern(texts_of(table) + row->path) : NULL;
}

Bool line_table_write(const LineTable *table, Int descriptor)
{
    const SizeT size = size_of(table->row_count, table->text_size);
    return size <= MAX_TABLE_SIZE && VG_(write)(descriptor, table, (Int)size) == (Int)size;
}

const LineTable *line_table_read(Int descriptor)
{
    struct vg_stat status;
    if (VG_(fstat)(descriptor, &status) != 0 || status.size < (Long)sizeof(LineTable) ||
        status.size > MAX_TABLE_SIZE)
        return NULL;
    const Int size = (Int)status.size;
    LineTable *table = VG_(malloc)("cgprof.lines", size);
    if (VG_(read)(descriptor, table, size) == size &&
        size_of(table->row_count, table->text_size) == (SizeT)size && table->hash == hash_of(table))
        return table;
    VG_(free)(table);
    return NULL;
}
