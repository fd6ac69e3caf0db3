/* Coverage as lcov's tracefile. */
#include "analysis/binary/coverage_lcov.h"
#include "base/text.h"
#include "render/coverage/coverage.h"

#include <inttypes.h>

static void write_lcov_tally(FILE *out, const char *key, Tally tally)
{
    fprintf(out, "%sF:%" PRId64 "\n%sH:%" PRId64 "\n", key, tally.all, key, tally.reached);
}

/* By symbol, since lcov ends a name at a comma. */
static void write_lcov_name(FILE *out, const LcovFunction *entry)
{
    text_write(out, entry->function->symbol, SYNTAX_PLAIN);
    if (entry->is_namesake)
        fprintf(out, ".line.%" PRIu32, entry->function->place.line);
    fputc('\n', out);
}

static void write_lcov_functions(FILE *out, const LcovFile *lcov)
{
    Tally tally = {.all = (int64_t)lcov->functions.count};
    for (size_t i = 0; i < lcov->functions.count; i++) {
        fprintf(out, "FN:%" PRIu32 ",", lcov->functions.items[i].line);
        write_lcov_name(out, &lcov->functions.items[i]);
    }
    for (size_t i = 0; i < lcov->functions.count; i++) {
        fprintf(out, "FNDA:%" PRId64 ",", lcov->functions.items[i].calls);
        write_lcov_name(out, &lcov->functions.items[i]);
        tally.reached += lcov->functions.items[i].calls > 0;
    }
    write_lcov_tally(out, "FN", tally);
}

/* Each branch of a line is a block to lcov, with its fall-through first, as gcov has it. */
static void write_lcov_branches(FILE *out, const CoveredBranches *branches)
{
    Tally tally = {.all = 2 * (int64_t)branches->count};
    for (size_t i = 0, block = 0; i < branches->count; i++) {
        const CoveredBranch *branch = &branches->items[i];
        const Cost outcomes[] = {branch->executed - branch->taken, branch->taken};
        block = i > 0 && branch[-1].place.line == branch->place.line ? block + 1 : 0;
        for (size_t outcome = 0; outcome < COUNT_OF(outcomes); outcome++) {
            fprintf(out, "BRDA:%" PRIu32 ",%zu,%zu,", branch->place.line, block, outcome);
            if (branch->executed == 0)
                fputs("-\n", out);
            else
                fprintf(out, "%" PRId64 "\n", outcomes[outcome]);
            tally.reached += outcomes[outcome] > 0;
        }
    }
    write_lcov_tally(out, "BR", tally);
}

void render_coverage_lcov(FILE *out, const Coverage *coverage)
{
    for (size_t i = 0; i < coverage->files.count; i++) {
        const CoveredFile *file = &coverage->files.items[i];
        text_write_line(out, "TN:\nSF:", file->name);
        LcovFile lcov = lcov_file_make(file);
        write_lcov_functions(out, &lcov);
        write_lcov_branches(out, &lcov.branches);
        lcov_file_free(&lcov);
        for (size_t row = 0; row < file->lines.count; row++)
            fprintf(out, "DA:%" PRIu32 ",%" PRId64 "\n", file->lines.items[row].place.line,
                    file->lines.items[row].count);
        write_lcov_tally(out, "L", file->tallies.lines);
        fputs("end_of_record\n", out);
    }
}
