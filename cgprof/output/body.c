#include "output/body.h"

#include "cgprof_format.h"
#include "model/counts/regions.h"
#include "output/file.h"
#include "output/labels.h"
#include "output/lines.h"
#include "output/trees.h"

#define RECORD(name) CGPROF_RECORD_PREFIX CGPROF_RECORD_##name

static void write_bank(Bank *bank, UInt thread, const Bool *has_self_cost)
{
    const ULong *counts = bank_counts(bank);
    if (thread == 0)
        file_printf("\n" RECORD(IN_THREAD) " %u\n", bank->thread);
    if (regions_end() > 1)
        file_printf("\n" RECORD(IN_REGION) " %u\n", bank->region);
    const Function *function;
    for (UInt i = 0; (function = labels_function_at(i)) != NULL; i++) {
        const Word count = rows_make(function, counts, has_self_cost[function->id]);
        if (count > 0)
            lines_begin_function(function);
        for (Word row = 0; row < count; row++)
            lines_write_row(row_at(row));
    }
}

void body_write(UInt thread, const Bool *has_self_cost)
{
    labels_begin();
    lines_begin();
    for (UInt id = 1; id < regions_end(); id++) {
        file_printf(RECORD(REGION) " %u %u ", id, region_get(id)->parent);
        file_name(region_get(id)->name->text);
        file_character('\n');
    }
    FOR_EACH_BANK (bank, thread)
        write_bank(bank, thread, has_self_cost);
    trees_write(thread);
    lines_end();
    labels_end();
}
