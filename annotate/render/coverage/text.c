/* Coverage for people to read. */
#include "base/text.h"
#include "render/coverage/coverage.h"

#include <inttypes.h>

enum {
    COUNT_WIDTH = 13,
    RATIO_WIDTH = 15,
    SHARE_WIDTH = 7
};

/* Rounded towards the middle, so that only all is 100% and only none is 0%. */
static NumberText share(int64_t part, int64_t whole)
{
    enum {
        STEPS = 1000
    };
    if (part > 0 && part <= whole / STEPS)
        return text_percent(1, STEPS);
    if (part < whole && whole - part <= whole / STEPS)
        return text_percent(STEPS - 1, STEPS);
    return text_percent(part, whole);
}

static void write_tally(FILE *out, Tally tally)
{
    char ratio[2 * sizeof(NumberText)] = ".";
    if (tally.all > 0)
        snprintf(ratio, sizeof ratio, "%s/%s", text_count(tally.reached).text,
                 text_count(tally.all).text);
    fprintf(out, " %*s%*s", RATIO_WIDTH, ratio, SHARE_WIDTH, share(tally.reached, tally.all).text);
}

static void write_titles(FILE *out, const char *section, const char *first, const char *last)
{
    const int width = 1 + RATIO_WIDTH + SHARE_WIDTH;
    fprintf(out, "%s\n%*s%*s%*s  %s\n", section, width, first, width, "Lines", width,
            "Branch outcomes", last);
}

static void write_file(FILE *out, const Tallies *tallies, const char *name)
{
    write_tally(out, tallies->functions);
    write_tally(out, tallies->lines);
    write_tally(out, tallies->outcomes);
    text_write_line(out, "  ", name);
}

static void write_place(FILE *out, const char *before, SourceLine place)
{
    fputs(before, out);
    text_write(out, text_base_name(place.file), SYNTAX_PLAIN);
    fprintf(out, ":%" PRIu32, place.line);
}

static void write_function(FILE *out, const CoveredFunction *function)
{
    fprintf(out, " %*s", RATIO_WIDTH + SHARE_WIDTH, text_count(function->calls).text);
    write_tally(out, function->tallies.lines);
    write_tally(out, function->tallies.outcomes);
    write_place(out, "  ", function->place);
    text_write_line(out, " ", function->name);
}

void render_coverage_tables(FILE *out, const Coverage *coverage)
{
    write_titles(out, "-- Files", "Functions", "File");
    for (size_t i = 0; i < coverage->files.count; i++)
        write_file(out, &coverage->files.items[i].tallies, coverage->files.items[i].name);
    write_file(out, &coverage->tallies, "(total)");
    write_titles(out, "\n-- Functions", "Calls", "Function");
    for (size_t i = 0; i < coverage->functions.count; i++)
        write_function(out, &coverage->functions.items[i]);
    fputs("\n--function=GLOB lists call sites, branches and the lines that were not reached.\n",
          out);
}

static void write_call_sites(FILE *out, const CoveredFunction *function)
{
    if (function->call_sites.count > 0)
        fprintf(out, "%*s  From\n", COUNT_WIDTH, "Calls");
    for (size_t i = 0; i < function->call_sites.count; i++) {
        const CallSite *site = &function->call_sites.items[i];
        fprintf(out, "%*s ", COUNT_WIDTH, text_count(site->count).text);
        if (site->place.line != 0)
            write_place(out, " ", site->place);
        text_write_line(out, " ", site->caller);
    }
}

static void write_branches(FILE *out, const CoveredBranches *branches)
{
    if (branches->count > 0)
        fprintf(out, "%*s %*s%*s  Branch\n", COUNT_WIDTH, "Executed", COUNT_WIDTH, "Taken",
                SHARE_WIDTH, "Bias");
    for (size_t i = 0; i < branches->count; i++) {
        const CoveredBranch *branch = &branches->items[i];
        fprintf(out, "%*s %*s%*s", COUNT_WIDTH, text_count(branch->executed).text, COUNT_WIDTH,
                text_count(branch->taken).text, SHARE_WIDTH,
                share(branch->taken, branch->executed).text);
        write_place(out, "  ", branch->place);
        fprintf(out, " at %#" PRIx64 "\n", branch->address);
    }
}

/* A range runs over lines that have no code. */
static void write_missed_lines(FILE *out, const CoveredLines *lines)
{
    for (size_t first = 0, last = 0; first < lines->count; first = ++last) {
        const CoveredLine *start = &lines->items[first];
        if (start->count > 0)
            continue;
        while (last + 1 < lines->count && lines->items[last + 1].count == 0 &&
               lines->items[last + 1].place.file == start->place.file)
            last++;
        write_place(out, "  Not reached: ", start->place);
        if (last > first)
            fprintf(out, "-%" PRIu32, lines->items[last].place.line);
        fputc('\n', out);
    }
}

void render_coverage_details(FILE *out, const CoveredFunction *function)
{
    write_place(out, "\n-- ", function->place);
    text_write_line(out, " ", function->name);
    write_call_sites(out, function);
    write_branches(out, &function->branches);
    write_missed_lines(out, &function->lines);
}
