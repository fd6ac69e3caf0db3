#include "output/settings.h"

#include "base/memory.h"
#include "cgprof_config.h"
#include "cgprof_format.h"
#include "determinism/base/unpinned.h"
#include "model/code/objects.h"
#include "options/options.h"
#include "output/file.h"
#include "runtime/process/process.h"

#define DESC(key) "desc: " CGPROF_DESC_##key ":"

enum {
    USUAL_PAGE_SIZE = 4096
};

static void describe_cache(const HChar *name, const CacheGeometry *cache)
{
    file_printf("desc: %s cache: %lu B, %lu B, ", name, cache->size, cache->line_size);
    if (cache->ways == 1)
        file_text("direct-mapped\n");
    else
        file_printf("%lu-way associative\n", cache->ways);
}

static void write_switch(const HChar *name, Bool is_on)
{
    file_printf(" --%s=%s", name, is_on ? "yes" : "no");
}

static void write_argument(const HChar *argument)
{
    file_character(' ');
    file_name(argument);
}

/* Only those that can move a count, and in one spelling. */
static void describe_options(void)
{
    file_text(DESC(OPTIONS));
    write_switch("cache-sim", options.cache_sim);
    write_switch("heap", options.heap);
    write_switch("branch-sim", options.branch_sim);
    write_switch("skip-plt", options.skip_plt);
    write_switch("instr-atstart", options.instr_atstart);
    write_switch("collect-atstart", options.collect_atstart);
    write_switch("deterministic", options.deterministic);
    if (options.deterministic)
        file_printf(" --seed=%llu", options.seed);
    /* These are left out at their defaults, or baselines from before they existed would differ. */
    if (options.cycle_sim)
        write_switch("cycle-sim", True);
    if (options.cores != 1)
        file_printf(" --cores=%llu", options.cores);
    if (options.date_is_real)
        file_text(" --date=now");
    else if (options.date != NULL)
        file_printf(" --date=@%llu", options.inherited.date);
    if (options.pin_pid)
        write_switch("pin-pid", True);
    if (options.google_benchmark)
        file_text(" --harness=google-benchmark");
    if (options.marked_region != NULL) {
        file_text(" --marked-region=");
        file_name(options.marked_region);
    }
    if (options.clock_probe != 0)
        file_printf(" --clock-probe=%llu", options.clock_probe);
    for (Word i = 0; options.keep_env != NULL && i < VG_(sizeXA)(options.keep_env); i++) {
        file_text(" --keep-env=");
        file_name(ARRAY_AT(const HChar *, options.keep_env, i));
    }
    patterns_each(write_argument);
    file_character('\n');
}

static void describe_end(PartKind kind)
{
    if (kind == PART_BEFORE_EXEC)
        file_text(DESC(END) " exec\n");
    else if (kind == PART_LAST && process_exit_status() >= 0)
        file_printf(DESC(END) " exit status %d\n", process_exit_status());
    else if (kind == PART_LAST)
        file_text(DESC(END) " signal\n");
}

static void describe_setup(void)
{
    if (options.cache_sim) {
        describe_cache("I1", &options.i1);
        describe_cache("D1", &options.d1);
        describe_cache("LL", &options.ll);
    }
    file_text(DESC(VALGRIND) " " CGPROF_VALGRIND_VERSION "\n");
    file_printf(DESC(ARCHITECTURE) " %s\n", arch_name);
    file_printf(DESC(CPU) " %s\n", arch_cpu_names[options.cpu]);
    /* It moves every mapping, and changes the work of the loader and of allocators. */
    if (VKI_PAGE_SIZE != USUAL_PAGE_SIZE)
        file_printf(DESC(PAGE_SIZE) " %lu B\n", VKI_PAGE_SIZE);
    if (options.cycle_sim)
        file_printf(DESC(CYCLE_MODEL) " %s, version %d\n", options.core->name, CYCLE_MODEL_VERSION);
    describe_options();
}

void settings_describe(const Part *part, Bool continues)
{
    if (!continues)
        describe_setup();
    describe_end(part->kind);
    if (unpinned_list()[0] != '\0')
        file_printf(DESC(UNPINNED) " %s\n", unpinned_list());
}

void settings_write_objects(const Part *part, Bool continues)
{
    static UInt written_count;
    UInt count = 0;
    for (const Object *object = objects_first(); object != NULL; object = object->next)
        count++;
    if (continues && count == written_count)
        return;
    if (part->kind != PART_SNAPSHOT)
        written_count = count;
    for (const Object *object = objects_first(); object != NULL; object = object->next) {
        if (object->path == name_unknown())
            continue;
        file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_OBJECT " %s ",
                    object->build_id->text[0] != '\0' ? object->build_id->text : "-");
        file_name(object->path->text);
        file_character('\n');
    }
}
