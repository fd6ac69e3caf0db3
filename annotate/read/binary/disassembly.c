/* Runs objdump into a temporary file, and parses its "ADDRESS:<tab>TEXT" and "ADDRESS <NAME>:"
 * lines. */
#include "read/binary/disassembly.h"

#include "base/process.h"
#include "base/temporary.h"
#include "model/architecture.h"
#include "read/binary/machine.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INSTRUCTION_BYTES = 16,
    MNEMONIC_WIDTH = 6
};

/* False if the program could not be started. */
static bool run_program(const char *program, FILE *output, const char *object, uint64_t first,
                        uint64_t last, int *status, Error *error)
{
    char start[48], stop[48];
    snprintf(start, sizeof start, "--start-address=%#" PRIx64, first);
    snprintf(stop, sizeof stop, "--stop-address=%#" PRIx64, last + MAX_INSTRUCTION_BYTES);
    /* To objdump, a leading - or @ would make the name an option or a file of options. */
    char *path = memory_printf("%s%s", *object == '/' ? "" : "./", object);
    const char *const argv[] = {program, "-dzC", "--no-show-raw-insn", start, stop, path, NULL};
    Process process;
    const bool ran = process_create(&process, argv, PROCESS_INHERIT, fileno(output), error) &&
                     process_run(&process, status, error);
    free(path);
    return ran;
}

/* Without the other architecture's own objdump, the host's may be one that was built for all. */
static bool run_objdump(FILE *output, const char *object, uint64_t first, uint64_t last,
                        Error *error)
{
    const Machine *machine = machine_of_file(object, error);
    const bool is_cross =
        machine != NULL && strcmp(machine->architecture, architecture_of_host()) != 0;
    int status = 0;
    if (is_cross && run_program(machine->objdump, output, object, first, last, &status, error))
        return status == 0 || FAIL(error, "%s cannot disassemble %s", machine->objdump, object);
    const bool ran = run_program("objdump", output, object, first, last, &status, error);
    if (is_cross && !(ran && status == 0))
        return FAIL(error, "%s is for %s, and reading its machine code needs %s, from %s", object,
                    machine->architecture, machine->objdump, machine->objdump_package);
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
    if (is_name)
        return;
    /* For arm64, objdump has a tab where for x86-64 it pads the mnemonic. */
    const int length = (int)strcspn(text, "\t");
    ARRAY_PUSH(*code,
               ((Instruction){address, text[length] == '\0'
                                           ? memory_printf("%s", text)
                                           : memory_printf("%-*.*s %s", MNEMONIC_WIDTH, length,
                                                           text, text + length + 1)}));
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
