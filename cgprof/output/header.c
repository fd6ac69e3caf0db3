#include "output/header.h"

#include "base/memory.h"
#include "base/warnings.h"
#include "cgprof_config.h"
#include "cgprof_format.h"
#include "determinism/time/steering.h"
#include "model/counts/events.h"
#include "options/options.h"
#include "output/file.h"
#include "output/self_check.h"
#include "output/settings.h"
#include "runtime/calls/google_benchmark.h"
#include "runtime/process/process.h"

static void write_command(void)
{
    file_text("cmd: ");
    file_name(VG_(args_the_exename));
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_client)); i++) {
        file_character(' ');
        file_name(ARRAY_AT(const HChar *, VG_(args_for_client), i));
    }
    file_character('\n');
}

void header_write_file_start(void)
{
    file_printf(CGPROF_FIRST_LINE "\nversion: 1\ncreator: " CGPROF_CREATOR_PREFIX PACKAGE_VERSION
                                  "\npid: %d\n",
                VG_(getpid)());
    write_command();
}

static void describe(const HChar *key, const HChar *text)
{
    file_printf("desc: %s: ", key);
    file_name(text);
    file_character('\n');
}

static void describe_warning(const HChar *text)
{
    describe(CGPROF_DESC_WARNING, text);
}

static void report_breach(const HChar *text)
{
    warning_print(text);
    describe_warning(text);
}

static void describe_warnings(const Part *part, UInt thread, const ULong *totals,
                              const Bool *has_self_cost)
{
    for (Word i = 0; warning_at(i) != NULL; i++)
        describe_warning(warning_at(i));
    process_each_warning(part->kind, describe_warning);
    self_check(thread, totals, has_self_cost, report_breach);
}

static void write_events(void)
{
    static const HChar *const units[] = {
        [SYSTIME_MSEC] = "ms", [SYSTIME_USEC] = "us", [SYSTIME_NSEC] = "ns"};
    if (options.systime != SYSTIME_NO)
        file_printf("event: sysTime : sysTime (elapsed %s)\n", units[options.systime]);
    if (options.systime == SYSTIME_NSEC)
        file_text("event: sysCpuTime : sysCpuTime (system cpu ns)\n");
    file_text("events:");
    for (UInt i = 0; i < events.column_count; i++)
        file_printf(" %s", event_name(events.columns[i]));
    file_character('\n');
}

/* With every column, for scripts that cut these lines up. */
static void write_totals(const HChar *key, const ULong *totals)
{
    ULong columns[EVENT_LIMIT];
    events_to_columns(totals, columns);
    file_text(key);
    for (UInt i = 0; i < events.column_count; i++)
        file_printf(" %llu", columns[i]);
    file_character('\n');
}

static void write_records_for_gate(void)
{
    const ULong iterations = google_benchmark_iterations();
    if (iterations > 0)
        file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_ITERATIONS " %llu\n", iterations);
    if (steering_is_possible())
        file_text(CGPROF_RECORD_PREFIX CGPROF_RECORD_TIMED_WORK "\n");
}

void header_write_part_start(const Part *part, UInt thread, Bool continues, const ULong *totals,
                             const Bool *has_self_cost)
{
    file_printf("part: %llu\n", options.inherited.parts + (part->kind == PART_SNAPSHOT));
    if (thread != 0)
        file_printf("thread: %u\n", thread);
    settings_describe(part, continues);
    file_printf("desc: Timerange: Basic block %llu - %llu\n", part->first_block, part->last_block);
    describe(CGPROF_DESC_TRIGGER, part->trigger);
    describe_warnings(part, thread, totals, has_self_cost);
    file_printf("positions:%s%s\n", options.dump_instr ? " instr" : "",
                options.dump_line ? " line" : "");
    write_events();
    write_totals("summary:", totals);
    file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_FORMAT " %d\n", CGPROF_FORMAT_VERSION);
    if (options.combine_dumps && part->kind == PART_DUMP)
        file_text(CGPROF_RECORD_PREFIX CGPROF_RECORD_MORE "\n");
    if (part_ends_program(part->kind))
        write_records_for_gate();
    settings_write_objects(part, continues);
}

void header_write_for_cachegrind(const Part *part, UInt thread, const ULong *totals,
                                 const Bool *has_self_cost)
{
    settings_describe(part, False);
    describe_warnings(part, thread, totals, has_self_cost);
    write_command();
}

void header_write_part_end(const ULong *totals)
{
    write_totals("\ntotals:", totals);
}
