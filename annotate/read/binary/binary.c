/* Opens an ELF file and its debug file, and reads their sections and symbols. libdwfl could find
 * the debug file, but would also ask debuginfod servers for it. */
#include "base/text.h"
#include "read/binary/state.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define DEBUG_FOLDER "/usr/lib/debug"

static void close_file(ElfFile *file)
{
    if (file->elf == NULL)
        return;
    elf_end(file->elf);
    close(file->descriptor);
    file->elf = NULL;
}

static bool open_file(ElfFile *file, const char *path, Error *error)
{
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->descriptor < 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    file->elf = elf_begin(file->descriptor, ELF_C_READ_MMAP, NULL);
    GElf_Ehdr header;
    if (gelf_getehdr(file->elf, &header) != NULL &&
        (header.e_type == ET_EXEC || header.e_type == ET_DYN))
        return true;
    elf_end(file->elf);
    close(file->descriptor);
    file->elf = NULL;
    return FAIL(error, "%s: this is not an ELF executable or shared library", path);
}

static char *read_build_id(Elf *elf)
{
    const void *bytes;
    const ssize_t size = dwelf_elf_gnu_build_id(elf, &bytes);
    if (size <= 0)
        return NULL;
    char *text = memory_zeroed((size_t)size + 1, 2);
    for (ssize_t i = 0; i < size; i++)
        snprintf(text + 2 * i, 3, "%02x", ((const uint8_t *)bytes)[i]);
    return text;
}

static bool is_debug_file_of(const Binary *binary, Elf *elf, GElf_Word checksum)
{
    if (binary->build_id == NULL) {
        size_t size = 0;
        const char *bytes = elf_rawfile(elf, &size);
        return crc32_z(0, (const Bytef *)bytes, size) == checksum;
    }
    char *id = read_build_id(elf);
    const bool same = id != NULL && strcmp(id, binary->build_id) == 0;
    free(id);
    return same;
}

/* Frees the path. */
static void try_debug_file(Binary *binary, char *path, GElf_Word checksum)
{
    ElfFile *debug = &binary->files->debug;
    Error ignored;
    if (debug->elf == NULL && open_file(debug, path, &ignored) &&
        !is_debug_file_of(binary, debug->elf, checksum))
        close_file(debug);
    free(path);
}

/* Looks where gdb does. */
static void open_debug_file(Binary *binary)
{
    const char *id = binary->build_id;
    if (id != NULL)
        try_debug_file(binary, memory_printf(DEBUG_FOLDER "/.build-id/%.2s/%s.debug", id, id + 2),
                       0);
    GElf_Word checksum;
    const char *link = dwelf_elf_gnu_debuglink(binary->files->program.elf, &checksum);
    char *folder = realpath(binary->path, NULL);
    if (link != NULL && folder != NULL) {
        const bool names_itself = strcmp(link, text_base_name(folder)) == 0;
        folder[text_base_name(folder) - folder] = '\0';
        if (!names_itself)
            try_debug_file(binary, memory_printf("%s%s", folder, link), checksum);
        try_debug_file(binary, memory_printf("%s.debug/%s", folder, link), checksum);
        try_debug_file(binary, memory_printf(DEBUG_FOLDER "%s%s", folder, link), checksum);
    }
    free(folder);
}

static void read_code_sections(Binary *binary)
{
    Elf *elf = binary->files->program.elf;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == NULL || header.sh_type != SHT_PROGBITS ||
            (header.sh_flags & SHF_EXECINSTR) == 0)
            continue;
        const Elf_Data *data = elf_getdata(section, NULL);
        if (data != NULL)
            ARRAY_PUSH(
                binary->sections,
                ((BinarySection){header.sh_addr, header.sh_addr + data->d_size, data->d_buf}));
    }
}

static void read_symbol_table(Binary *binary, Elf *elf, Elf_Data *table, size_t names)
{
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol) != NULL; i++) {
        const char *name = elf_strptr(elf, names, symbol.st_name);
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF &&
            symbol.st_size != 0 && name != NULL && name[0] != '\0')
            ARRAY_PUSH(binary->functions,
                       ((BinaryFunction){symbol.st_value, symbol.st_value + symbol.st_size, name,
                                         GELF_ST_BIND(symbol.st_info) == STB_LOCAL}));
    }
}

static bool read_symbols(Binary *binary, Elf *elf, GElf_Word type)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) != NULL && header.sh_type == type)
            read_symbol_table(binary, elf, elf_getdata(section, NULL), header.sh_link);
    }
    return binary->functions.count > 0;
}

static int compare_functions(const void *a, const void *b)
{
    const BinaryFunction *left = a, *right = b;
    if (left->address != right->address)
        return COMPARE(left->address, right->address);
    if (left->is_local != right->is_local)
        return COMPARE(left->is_local, right->is_local);
    const int by_name = strcmp(left->name, right->name);
    return by_name != 0 ? by_name : COMPARE(left->end, right->end);
}

static void read_functions(Binary *binary)
{
    const BinaryFiles *files = binary->files;
    if (!read_symbols(binary, files->program.elf, SHT_SYMTAB) &&
        !read_symbols(binary, files->debug.elf, SHT_SYMTAB) &&
        !read_symbols(binary, files->program.elf, SHT_DYNSYM))
        return;
    BinaryFunction *functions = binary->functions.items;
    qsort(functions, binary->functions.count, sizeof *functions, compare_functions);
    size_t kept = 1;
    for (size_t i = 1; i < binary->functions.count; i++)
        if (functions[i].address != functions[kept - 1].address)
            functions[kept++] = functions[i];
    binary->functions.count = kept;
}

bool binary_open(Binary *binary, const char *path, Error *error)
{
    *binary = (Binary){.path = path, .files = memory_zeroed(1, sizeof(BinaryFiles))};
    elf_version(EV_CURRENT);
    if (!open_file(&binary->files->program, path, error) ||
        (binary->machine = machine_of_file(path, error)) == NULL)
        return false;
    read_code_sections(binary);
    if (binary->sections.count == 0)
        return FAIL(error, "%s: it holds no code. Is it a debug file, or cut off?", path);
    binary->build_id = read_build_id(binary->files->program.elf);
    open_debug_file(binary);
    read_functions(binary);
    return true;
}

void binary_close(Binary *binary)
{
    if (binary->files == NULL)
        return;
    binary_free_dwarf(binary);
    close_file(&binary->files->program);
    close_file(&binary->files->debug);
    free(binary->files);
    free(binary->build_id);
    free(binary->sections.items);
    free(binary->functions.items);
    *binary = (Binary){0};
}

size_t binary_count_up_to(const void *items, size_t count, size_t size, uint64_t address)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (*(const uint64_t *)((const char *)items + middle * size) <= address)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

const BinaryFunction *binary_function_at(const Binary *binary, uint64_t address)
{
    const size_t count = COUNT_UP_TO(binary->functions, address);
    const BinaryFunction *function = count > 0 ? &binary->functions.items[count - 1] : NULL;
    return function != NULL && address < function->end ? function : NULL;
}

Code binary_code_at(const Binary *binary, uint64_t address)
{
    for (size_t i = 0; i < binary->sections.count; i++) {
        const BinarySection *section = &binary->sections.items[i];
        if (section->address <= address && address < section->end)
            return (Code){address, section->bytes + (address - section->address),
                          section->end - address};
    }
    return (Code){.address = address};
}
