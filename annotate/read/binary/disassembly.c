/* Runs objdump into a temporary file, and parses its "ADDRESS:<tab>TEXT" and "ADDRESS <NAME>:"
 * lines. */
#include "read/binary/disassembly.h"

#include "base/process.h"
#include "base/temporary.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INSTRUCTION_BYTES = 16
};

static bool run_objdump(FILE *output, const char *object, uint64_t first, uint64_t last,
                        Error *error)
{
    char start[48], stop[48];
    snprintf(start, sizeof start, "--start-address=%#" PRIx64, first);
    snprintf(stop, sizeof stop, "--stop-address=%#" PRIx64, last + MAX_INSTRUCTION_BYTES);
    /* To objdump, a leading - or @ would make the name an option or a file of options. */
    char *path = memory_printf("%s%s", *object == '/' ? "" : "./", object);
    const char *const argv[] = {"objdump", "-dzC", "--no-show-raw-insn", start, stop, path, NULL};
    Process process;
    int status = 0;
    const bool ran = process_create(&process, argv, PROCESS_INHERIT, fileno(output), error) &&
                     process_run(&process, &status, error);
    free(path);
    if (!ran)
        error_prefix(error, "reading machine code needs objdump, from binutils");
    return ran && (status == 0 || FAIL(error, "objdump cannot disassemble %s", object));
}

bool disassembly_visit(const char *object, uint64_t first, uint64_t last, DisassemblyVisitor *visit,
                       void *context, Error *error)
{
    FILE *output = temporary_stream();
    if (output == NULL)
        return FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    const bool ok = run_objdump(output, object, first, last, error) &&
                    (fseek(output, 0, SEEK_SET) == 0 ||
                     FAIL(error, "cannot read objdump's output: %s", strerror(errno)));
    char *line = NULL;
    size_t capacity = 0;
    while (ok && getline(&line, &capacity, output) > 0) {
        char *end = NULL;
        const uint64_t address = strtoull(line, &end, 16);
        line[strcspn(line, "\n")] = '\0';
        if (end == line || address > last)
            continue;
        char *name_end = strncmp(end, " <", 2) == 0 ? strrchr(end, '>') : NULL;
        if (name_end != NULL)
            *name_end = '\0';
        if (name_end != NULL || strncmp(end, ":\t", 2) == 0)
            visit(context, address, end + 2, name_end != NULL);
    }
    free(line);
    fclose(output);
    return ok;
}

static void append(void *context, uint64_t address, const char *text, bool is_name)
{
    Disassembly *code = context;
    if (!is_name)
        ARRAY_PUSH(*code, ((Instruction){address, memory_printf("%s", text)}));
}

bool disassembly_read(Disassembly *code, const char *object, uint64_t first, uint64_t last,
                      Error *error)
{
    return disassembly_visit(object, first, last, append, code, error);
}

void disassembly_free(Disassembly *code)
{
    for (size_t i = 0; i < code->count; i++)
        free(code->items[i].text);
    free(code->items);
}
