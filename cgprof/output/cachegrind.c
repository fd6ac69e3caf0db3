#include "output/cachegrind.h"

#include "options/options.h"
#include "output/file.h"
#include "output/labels.h"
#include "output/rows.h"

/* Which of this run's columns stands at a place. Cachegrind has each kind of access beside its
 * misses, and callgrind all the accesses first. */
static UInt column_at(UInt place)
{
    static const Event order[] = {EVENT_IR,   EVENT_I1MR, EVENT_ILMR, EVENT_DR,  EVENT_D1MR,
                                  EVENT_DLMR, EVENT_DW,   EVENT_D1MW, EVENT_DLMW};
    return options.cache_sim && place < COUNT_OF(order) ? order[place] : place;
}

static void write_costs(const ULong *costs)
{
    ULong columns[EVENT_LIMIT];
    events_to_columns(costs, columns);
    for (UInt place = 0; place < events.column_count; place++) {
        file_character(' ');
        file_number(columns[column_at(place)]);
    }
    file_character('\n');
}

static void write_name(const HChar *key, const Name *name)
{
    file_text(key);
    file_name(name->text);
    file_character('\n');
}

/* A line can come more than once, and readers add those up. */
static void write_function(const Function *function, const ULong *counts)
{
    const Name *file = NULL;
    const Word count = rows_make(function, counts, True);
    for (Word i = 0; i < count; i++) {
        const Row *row = row_at(i);
        if (row->kind != ROW_SELF)
            continue;
        const Source *source = source_get(row->source);
        if (source->file != file) {
            write_name("fl=", file = source->file);
            write_name("fn=", function->name);
        }
        file_number(source->line);
        write_costs(row->cost);
    }
}

void cachegrind_write_costs(UInt thread, const ULong *totals, const Bool *has_self_cost)
{
    file_text("events:");
    for (UInt place = 0; place < events.column_count; place++)
        file_printf(" %s", event_name(events.columns[column_at(place)]));
    file_character('\n');
    labels_begin();
    const Function *function;
    for (UInt i = 0; (function = labels_function_at(i)) != NULL; i++) {
        if (!has_self_cost[function->id])
            continue;
        FOR_EACH_BANK (bank, thread)
            write_function(function, bank_counts(bank));
    }
    labels_end();
    file_text("summary:");
    write_costs(totals);
}

/* A count in two parts, such as reads and writes. */
typedef struct {
    ULong first, second;
} Split;

typedef struct {
    Int sum, first, second;
} Widths;

static Int width_of(ULong count)
{
    HChar text[sizeof "18,446,744,073,709,551,615"];
    return (Int)VG_(sprintf)(text, "%'llu", count);
}

static double percentage(ULong part, ULong whole)
{
    return (double)part * 100 / (double)VG_MAX(whole, 1);
}

static void print_count(const Widths *widths, const HChar *label, ULong count)
{
    VG_(umsg)("%-14s %'*llu\n", label, widths->sum, count);
}

static void print_split(const Widths *widths, const HChar *label, Split count,
                        const HChar *first_unit, const HChar *second_unit)
{
    VG_(umsg)("%-14s %'*llu  (", label, widths->sum, count.first + count.second);
    VG_(umsg)("%'*llu %-4s + ", widths->first, count.first, first_unit);
    VG_(umsg)("%'*llu %s)\n", widths->second, count.second, second_unit);
}

static void print_accesses(const Widths *widths, const HChar *label, Split count)
{
    print_split(widths, label, count, "rd", "wr");
}

/* `padding` is as wide as the unit above it. */
static void print_rates(const Widths *widths, const HChar *label, Split part, Split whole,
                        const HChar *padding)
{
    const double both = percentage(part.first + part.second, whole.first + whole.second);
    VG_(umsg)("%-14s %*.1f%% (", label, widths->sum, both);
    VG_(umsg)("%*.1f%%     + ", widths->first, percentage(part.first, whole.first));
    VG_(umsg)("%*.1f%%%s)\n", widths->second, percentage(part.second, whole.second), padding);
}

static void print_caches(const Widths *widths, const ULong *totals)
{
    const ULong fetches = totals[EVENT_IR], i1 = totals[EVENT_I1MR], il = totals[EVENT_ILMR];
    print_count(widths, "I1  misses:", i1);
    print_count(widths, "LLi misses:", il);
    VG_(umsg)("I1  miss rate: %*.2f%%\n", widths->sum, percentage(i1, fetches));
    VG_(umsg)("LLi miss rate: %*.2f%%\n\n", widths->sum, percentage(il, fetches));

    const Split data = {totals[EVENT_DR], totals[EVENT_DW]},
                d1 = {totals[EVENT_D1MR], totals[EVENT_D1MW]},
                dl = {totals[EVENT_DLMR], totals[EVENT_DLMW]};
    print_accesses(widths, CACHEGRIND_IS_BEFORE_3_21 ? "D   refs:" : "D refs:", data);
    print_accesses(widths, "D1  misses:", d1);
    print_accesses(widths, "LLd misses:", dl);
    print_rates(widths, "D1  miss rate:", d1, data, "  ");
    print_rates(widths, "LLd miss rate:", dl, data, "  ");
    VG_(umsg)("\n");

    const Split last_level = {il + dl.first, dl.second};
    print_accesses(widths, "LL refs:", (Split){i1 + d1.first, d1.second});
    print_accesses(widths, "LL misses:", last_level);
    print_rates(widths, "LL miss rate:", last_level, (Split){fetches + data.first, data.second},
                "  ");
}

static void print_branches(const Widths *widths, const ULong *totals)
{
    const Split branches = {totals[EVENT_BC], totals[EVENT_BI]},
                mispredicted = {totals[EVENT_BCM], totals[EVENT_BIM]};
    VG_(umsg)("\n");
    print_split(widths, "Branches:", branches, "cond", "ind");
    print_split(widths, "Mispredicts:", mispredicted, "cond", "ind");
    print_rates(widths, "Mispred rate:", mispredicted, branches, "   ");
}

void cachegrind_print_summary(const ULong *totals)
{
    const ULong reads = options.cache_sim ? totals[EVENT_DR] : 0,
                writes = options.cache_sim ? totals[EVENT_DW] : 0;
    const Widths widths = {width_of(totals[EVENT_IR]), width_of(VG_MAX(reads, totals[EVENT_BC])),
                           width_of(VG_MAX(writes, totals[EVENT_BI]))};
    print_count(&widths, CACHEGRIND_IS_BEFORE_3_21 ? "I   refs:" : "I refs:", totals[EVENT_IR]);
    if (options.cache_sim)
        print_caches(&widths, totals);
    if (options.branch_sim)
        print_branches(&widths, totals);
}
