/* A linker's symbol ordering file: the functions that ran, by executed instructions for each byte
 * of their code, so that the busiest code takes the fewest pages. */
#include "base/text.h"
#include "render/feedback/feedback.h"

#include <stdlib.h>

typedef struct {
    const BinaryFunction *function;
    double density;
} Ranked;

static int compare_ranked(const void *a, const void *b)
{
    const Ranked *left = a, *right = b;
    const int by_density = COMPARE(right->density, left->density);
    return by_density != 0 ? by_density
                           : COMPARE(left->function->address, right->function->address);
}

static double density_of(const BinaryFunction *function, const Executions *executions)
{
    const Execution *instructions = executions->instructions.items;
    double total = 0;
    for (size_t i = executions_from(executions, function->address);
         i < executions->instructions.count && instructions[i].address < function->end; i++)
        total += (double)instructions[i].count;
    return total / (double)(function->end - function->address);
}

bool feedback_symbol_order(FILE *out, const Binary *binary, const Executions *executions,
                           Error *error)
{
    (void)error;
    const size_t count = binary->functions.count;
    Ranked *ranked = memory_zeroed(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++) {
        const BinaryFunction *function = &binary->functions.items[i];
        ranked[i] = (Ranked){function, density_of(function, executions)};
    }
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    Interner written = {0}; /* static functions can share a name */
    for (size_t i = 0; i < count && ranked[i].density > 0; i++) {
        const char *name = ranked[i].function->name;
        const size_t before = written.strings.count;
        if (interner_add_text(&written, name).index == before)
            text_write_line(out, "", name);
    }
    interner_free(&written);
    free(ranked);
    return true;
}
