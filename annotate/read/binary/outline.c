/* Picks the conditional jumps and the demangled names out of a disassembly. */
#include "read/binary/outline.h"

#include "read/binary/disassembly.h"

#include <stdlib.h>
#include <string.h>

/* Where objdump has no symbols, it makes up names such as .text and main@@Base+0x20. */
static void add_name(BinaryOutline *outline, uint64_t address, const char *name)
{
    const BinaryFunction *function = binary_function_at(outline->binary, address);
    if (function == NULL || function->address != address || *name == '.' || strchr(name, '@') ||
        (strncmp(function->name, "_Z", 2) != 0 && strncmp(function->name, "_R", 2) != 0))
        return;
    char **slot = &outline->names[function - outline->binary->functions.items];
    if (*slot == NULL)
        *slot = memory_printf("%s", name);
}

static void visit(void *context, uint64_t address, const char *text, bool is_name)
{
    BinaryOutline *outline = context;
    if (is_name)
        add_name(outline, address, text);
    else if (outline->binary->machine->is_branch(binary_code_at(outline->binary, address), text))
        ARRAY_PUSH(outline->branches, address);
}

bool binary_outline_read(BinaryOutline *outline, const Binary *binary, Error *error)
{
    *outline = (BinaryOutline){
        .binary = binary,
        .names = (char **)memory_zeroed(binary->functions.count + 1, sizeof(char *))};
    return disassembly_visit(binary->path, binary->lines.items[0].address,
                             binary->lines.items[binary->lines.count - 1].end, visit, outline,
                             error);
}

void binary_outline_free(BinaryOutline *outline)
{
    for (size_t i = 0; outline->names != NULL && i < outline->binary->functions.count; i++)
        free(outline->names[i]);
    free((void *)outline->names);
    free(outline->branches.items);
}
