#include "options/options.h"

#include "base/memory.h"
#include "cgprof_format.h"
#include "options/callgrind.h"
#include "options/date.h"
#include "sim/data/residency.h"

Options options = {
    .out_file = CGPROF_DEFAULT_FILE_PREFIX "%p",
    .cache_sim = True,
    .heap = True,
    .contexts = True,
    .i1 = {32768, 8, 64},
    .d1 = {32768, 8, 64},
    .ll = {8388608, 16, 64},
    .instr_atstart = True,
    .collect_atstart = True,
    .skip_plt = True,
    .compress_strings = True,
    .compress_pos = True,
    .dump_line = True,
    .cores = 1,
};

typedef struct Option Option;
/* Returns why the value is refused, or NULL. */
typedef const HChar *Parser(const Option *option, const HChar *value);
struct Option {
    const HChar *prefix;
    Parser *parse;
    void *target;
    Rule rule;
};

static const HChar *parse_bool(const Option *option, const HChar *value)
{
    *(Bool *)option->target = VG_STREQ(value, "yes");
    return VG_STREQ(value, "yes") || VG_STREQ(value, "no") ? NULL : "the value must be yes or no";
}

static const HChar *parse_text(const Option *option, const HChar *value)
{
    *(const HChar **)option->target = value;
    return value[0] != '\0' ? NULL : "the value is empty";
}

/* Reads a number that ends in the terminator, and moves past both. */
static Bool read_number(const HChar **text, HChar terminator, uint64_t *number)
{
    for (*number = 0; VG_(isdigit)(**text); (*text)++) {
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, **text - '0', number))
            return False;
        if ((*text)[1] == terminator) {
            *text += 2;
            return True;
        }
    }
    return False;
}

static const HChar *parse_number(const Option *option, const HChar *value)
{
    return read_number(&value, '\0', option->target)
               ? NULL
               : "the value must be a whole number below 2^64";
}

static const HChar *parse_cores(const Option *option, const HChar *value)
{
    const ULong *count = option->target;
    /* libc's cpu_set_t has room for no more. */
    return parse_number(option, value) == NULL && *count >= 1 && *count <= 1024
               ? NULL
               : "the value must be a whole number from 1 to 1024";
}

static const HChar *parse_date(const Option *option, const HChar *value)
{
    ULong seconds;
    *(const HChar **)option->target = value;
    return date_parse(value, &seconds);
}

static const HChar *parse_cache(const Option *option, const HChar *value)
{
    CacheGeometry *cache = option->target;
    if (!read_number(&value, ',', &cache->size) || !read_number(&value, ',', &cache->ways) ||
        !read_number(&value, '\0', &cache->line_size))
        return "the value must be SIZE,WAYS,LINE_SIZE, such as 32768,8,64";
    return geometry_problem(cache);
}

static const HChar *parse_systime(const Option *option, const HChar *value)
{
    static const HChar *const units[] = {"no", "msec", "usec", "nsec"};
    for (SystimeUnit unit = SYSTIME_NO; unit <= SYSTIME_NSEC; unit++) {
        if (VG_STREQ(value, units[unit]) || (unit == SYSTIME_MSEC && VG_STREQ(value, "yes"))) {
            *(SystimeUnit *)option->target = unit;
            return NULL;
        }
    }
    return "the value must be no, yes, msec, usec or nsec";
}

static const HChar *parse_cpu(const Option *option, const HChar *value)
{
    for (CpuModel model = 0; arch_cpu_names[model] != NULL; model++) {
        if (VG_STREQ(value, arch_cpu_names[model])) {
            *(CpuModel *)option->target = model;
            return NULL;
        }
    }
    return memory_format("the value must be %s", arch_cpu_choices);
}

static const HChar *parse_core(const Option *option, const HChar *value)
{
    const HChar *choices = "the value must be";
    for (const Core *const *core = cores; *core != NULL; core++) {
        if (VG_STREQ(value, (*core)->name)) {
            *(const Core **)option->target = *core;
            return NULL;
        }
        choices = memory_format("%s%s %s", choices,
                                core == cores     ? ""
                                : core[1] == NULL ? " or"
                                                  : ",",
                                (*core)->name);
    }
    return choices;
}

static const HChar *parse_list(const Option *option, const HChar *value)
{
    XArray **list = option->target;
    if (*list == NULL)
        *list = array_new(sizeof value);
    VG_(addToXA)(*list, &value);
    return value[0] != '\0' ? NULL : "the value is empty";
}

static const HChar *parse_pattern(const Option *option, const HChar *value)
{
    patterns_add(value - VG_(strlen)(option->prefix), value, option->rule, NULL);
    options.rules_given |= option->rule;
    /* As in callgrind, a later --collect-atstart=yes undoes this. */
    if (option->rule == RULE_TOGGLE)
        options.collect_atstart = False;
    return value[0] != '\0' ? NULL : "the pattern is empty";
}

static const HChar *parse_allocator(const Option *option, const HChar *value)
{
    const HChar *glob;
    Allocator *allocator = memory_permanent(sizeof *allocator);
    const HChar *problem =
        allocator_parse(value, VG_STREQ(option->prefix, "--deallocator="), &glob, allocator);
    patterns_add(value - VG_(strlen)(option->prefix), glob, RULE_ALLOCATOR, allocator);
    options.rules_given |= RULE_ALLOCATOR;
    return problem;
}

static const HChar *parse_backend(const Option *option, const HChar *value)
{
    *(Bool *)option->target = VG_STREQ(value, "portable");
    return VG_STREQ(value, "portable") || VG_STREQ(value, "native")
               ? NULL
               : "the value must be native or portable";
}

static const HChar *parse_defaults(const Option *option, const HChar *value)
{
    static const HChar *const tools[] = {"cgprof", "callgrind", "cachegrind"};
    for (Defaults tool = DEFAULTS_CGPROF; tool <= DEFAULTS_CACHEGRIND; tool++) {
        if (VG_STREQ(value, tools[tool])) {
            *(Defaults *)option->target = tool;
            return NULL;
        }
    }
    return "the value must be cgprof, callgrind or cachegrind";
}

static const HChar *parse_harness(const Option *option, const HChar *value)
{
    *(Bool *)option->target = True;
    return VG_STREQ(value, "google-benchmark") ? NULL : "the value must be google-benchmark";
}

static const HChar *parse_iterations(const Option *option, const HChar *value)
{
    ULong *count = option->target;
    *count = VG_STREQ(value, "own") ? ITERATIONS_OWN : ITERATIONS_AUTO;
    if (VG_STREQ(value, "own") || VG_STREQ(value, "auto"))
        return NULL;
    return parse_number(option, value) == NULL && *count >= 1 && *count <= 1000000000
               ? NULL
               : "the value must be auto, own, or a whole number from 1 to 1000000000";
}

#define INHERITED_PREFIX "--inherited-"

static const Option table[] = {
    {"--cgprof-out-file=", parse_text, &options.out_file, 0},
    {"--callgrind-out-file=", parse_text, &options.out_file, 0},
    {"--cachegrind-out-file=", parse_text, &options.out_file, 0},
    {CGPROF_RECEIPT_OPTION, parse_text, &options.receipt, 0},
    {"--defaults=", parse_defaults, &options.defaults, 0},
    {"--backend=", parse_backend, &options.wants_portable_backend, 0},
    {"--cache-sim=", parse_bool, &options.cache_sim, 0},
    {"--heap=", parse_bool, &options.heap, 0},
    {"--branch-sim=", parse_bool, &options.branch_sim, 0},
    {"--cycle-sim=", parse_bool, &options.cycle_sim, 0},
    {"--core=", parse_core, &options.core, 0},
    {"--data=", parse_bool, &options.data, 0},
    {"--contexts=", parse_bool, &options.contexts, 0},
    {"--I1=", parse_cache, &options.i1, 0},
    {"--D1=", parse_cache, &options.d1, 0},
    {"--LL=", parse_cache, &options.ll, 0},
    {"--collect-systime=", parse_systime, &options.systime, 0},
    {"--instr-atstart=", parse_bool, &options.instr_atstart, 0},
    {"--instr-at-start=", parse_bool, &options.instr_atstart, 0}, /* as cachegrind spells it */
    {"--collect-atstart=", parse_bool, &options.collect_atstart, 0},
    {"--collect-jumps=", parse_bool, &options.collect_jumps, 0},
    {"--separate-threads=", parse_bool, &options.separate_threads, 0},
    {"--skip-plt=", parse_bool, &options.skip_plt, 0},
    {"--combine-dumps=", parse_bool, &options.combine_dumps, 0},
    {"--compress-strings=", parse_bool, &options.compress_strings, 0},
    {"--compress-pos=", parse_bool, &options.compress_pos, 0},
    {"--dump-line=", parse_bool, &options.dump_line, 0},
    {"--dump-instr=", parse_bool, &options.dump_instr, 0},
    {"--dump-every-bb=", parse_number, &options.dump_every_bb, 0},
    {"--deterministic=", parse_bool, &options.deterministic, 0},
    {"--seed=", parse_number, &options.seed, 0},
    {"--cores=", parse_cores, &options.cores, 0},
    {"--date=", parse_date, &options.date, 0},
    {"--pin-pid=", parse_bool, &options.pin_pid, 0},
    {"--cpu=", parse_cpu, &options.cpu, 0},
    {"--keep-env=", parse_list, &options.keep_env, 0},
    {"--harness=", parse_harness, &options.google_benchmark, 0},
    {"--iterations=", parse_iterations, &options.iterations, 0},
    {"--marked-region=", parse_text, &options.marked_region, 0},
    {"--clock-probe=", parse_number, &options.clock_probe, 0},
    {"--region=", parse_pattern, NULL, RULE_REGION},
    {"--toggle-collect=", parse_pattern, NULL, RULE_TOGGLE},
    {"--dump-before=", parse_pattern, NULL, RULE_DUMP_BEFORE},
    {"--dump-after=", parse_pattern, NULL, RULE_DUMP_AFTER},
    {"--zero-before=", parse_pattern, NULL, RULE_ZERO_BEFORE},
    {"--alloc-fn=", parse_pattern, NULL, RULE_ALLOC_FN},
    {"--allocator=", parse_allocator, NULL, RULE_ALLOCATOR},
    {"--deallocator=", parse_allocator, NULL, RULE_ALLOCATOR},
    {"--fn-skip=", parse_pattern, NULL, RULE_SKIP},
    {INHERITED_PREFIX "pid=", parse_number, &options.inherited.first_pid, 0},
    {INHERITED_PREFIX "execs=", parse_number, &options.inherited.execs, 0},
    {INHERITED_PREFIX "parts=", parse_number, &options.inherited.parts, 0},
    {INHERITED_PREFIX "time=", parse_number, &options.inherited.time, 0},
    {INHERITED_PREFIX "date=", parse_number, &options.inherited.date, 0},
    {INHERITED_PREFIX "cpu-time=", parse_number, &options.inherited.cpu_time, 0},
    {INHERITED_PREFIX "cpu-time-at-fork=", parse_number, &options.inherited.cpu_time_at_fork, 0},
    {INHERITED_PREFIX "alarm=", parse_number, &options.inherited.alarm, 0},
    {INHERITED_PREFIX "id=", parse_number, &options.inherited.id, 0},
    {INHERITED_PREFIX "parent-id=", parse_number, &options.inherited.parent_id, 0},
    {INHERITED_PREFIX "ids-made=", parse_number, &options.inherited.ids_made, 0},
    {INHERITED_PREFIX "mailbox=", parse_text, &options.inherited.mailbox, 0},
    {INHERITED_PREFIX "random=", parse_number, &options.inherited.random, 0},
    {INHERITED_PREFIX "measured=", parse_number, &options.inherited.is_measured, 0},
    {INHERITED_PREFIX "folder=", parse_text, &options.inherited.folder, 0},
    {INHERITED_PREFIX "matches=", parse_text, &options.inherited.matches, 0},
};

static Bool is_given[COUNT_OF(table)];

static Bool starts_with(const HChar *text, const HChar *prefix)
{
    return VG_STREQN(VG_(strlen)(prefix), text, prefix);
}

void options_refuse(const HChar *argument, const HChar *reason)
{
    VG_(fmsg)("Bad option for cgprof: %s: %s\n", argument, reason);
    VG_(exit)(2);
}

Bool options_parse(const HChar *argument)
{
    if (VG_(Clo_Mode)() != cloP) /* no option can change during the run */
        return False;
    for (UInt i = 0; i < COUNT_OF(table); i++) {
        if (!starts_with(argument, table[i].prefix))
            continue;
        const HChar *problem = table[i].parse(&table[i], argument + VG_(strlen)(table[i].prefix));
        if (problem != NULL)
            options_refuse(argument, problem);
        is_given[i] = True;
        return True;
    }
    const HChar *advice = callgrind_option_advice(argument);
    if (advice != NULL)
        options_refuse(argument,
                       memory_format("cgprof lacks this option of callgrind; %s", advice));
    return False;
}

static Bool is_left_to_default(const void *target)
{
    for (UInt i = 0; i < COUNT_OF(table); i++) {
        if (is_given[i] && table[i].target == target)
            return False;
    }
    return True;
}

/* After all options are read, so that those of .valgrindrc and VALGRIND_OPTS win too. */
static void take_other_tools_defaults(void)
{
    const Bool is_cachegrind = options.defaults == DEFAULTS_CACHEGRIND;
    if (is_left_to_default(&options.out_file))
        options.out_file = is_cachegrind ? "cachegrind.out.%p" : "callgrind.out.%p";
    if (is_left_to_default(&options.cache_sim))
        options.cache_sim = is_cachegrind && CACHEGRIND_IS_BEFORE_3_21;
    if (is_cachegrind && is_left_to_default(&options.skip_plt))
        options.skip_plt = False;
    if (is_cachegrind && is_left_to_default(&options.contexts))
        options.contexts = False;
    if (is_cachegrind && options.combine_dumps)
        options_refuse("--combine-dumps=yes", "a file in cachegrind's format has only one part");
    if (is_left_to_default(&options.heap))
        options.heap = False;
    CacheGeometry *const caches[] = {
        [HOST_I1] = &options.i1, [HOST_D1] = &options.d1, [HOST_LL] = &options.ll};
    for (HostCache cache = HOST_I1; cache <= HOST_LL; cache++) {
        if (is_left_to_default(caches[cache]))
            callgrind_default_cache(cache, caches[cache]);
    }
}

/* Returns an error number, or 0. */
static UWord make_writable_folder(const HChar *folder)
{
    SysRes result = valgrind_syscall(__NR_mkdirat, (UWord)VKI_AT_FDCWD, (UWord)folder, 0777);
    if (sr_isError(result) && sr_Err(result) == VKI_EEXIST) {
        HChar *inside = memory_format("%s/.", folder);
        result =
            valgrind_syscall(__NR_faccessat, (UWord)VKI_AT_FDCWD, (UWord)inside, VALGRIND_W_OK);
        VG_(free)(inside);
    }
    return sr_isError(result) ? sr_Err(result) : 0;
}

/* The name becomes an option, because a traced child may have lost the variable. */
static void take_folder_from_environment(void)
{
    static const HChar option[] = "--cgprof-out-file=",
                       name[] = "/" CGPROF_DEFAULT_FILE_PREFIX "%p";
    const HChar *folder = VG_(getenv)(CGPROF_FOLDER_VARIABLE);
    if (folder == NULL || *folder == '\0')
        return;
    const UWord problem = make_writable_folder(folder);
    if (problem != 0) {
        VG_(fmsg)
        (CGPROF_FOLDER_VARIABLE ": cannot make the folder %s, or write in it: %s\n", folder,
         problem == VKI_ENOTDIR ? "Not a directory" : VG_(strerror)(problem));
        VG_(exit)(1);
    }
    HChar *argument = memory_new(sizeof option + 2 * VG_(strlen)(folder) + sizeof name);
    HChar *next = VG_(strcpy)(argument, option) + VG_(strlen)(option);
    options.out_file = next;
    for (; *folder != '\0'; *next++ = *folder++) {
        if (*folder == '%')
            *next++ = '%';
    }
    VG_(strcpy)(next, name);
    VG_(addToXA)(VG_(args_for_valgrind), &argument);
}

static void finish_determinism(void)
{
    const struct {
        const HChar *name;
        Bool is_given;
    } dependents[] = {{"--keep-env", options.keep_env != NULL},
                      {"--seed", !is_left_to_default(&options.seed)},
                      {"--cores", !is_left_to_default(&options.cores)},
                      {"--date", options.date != NULL},
                      {"--clock-probe", options.clock_probe != 0},
                      {"--pin-pid", options.pin_pid}};
    for (UInt i = 0; i < COUNT_OF(dependents); i++) {
        if (dependents[i].is_given && !options.deterministic)
            options_refuse(dependents[i].name, "it needs --deterministic=yes");
    }
    if (options.deterministic && is_left_to_default(&options.cpu))
        options.cpu = arch_deterministic_cpu;
    options.date_is_real = options.date != NULL && VG_STREQ(options.date, DATE_NOW);
    if (options.inherited.first_pid == 0)
        date_parse(options.date != NULL ? options.date : DATE_DEFAULT, &options.inherited.date);
}

static void check_data(void)
{
    if (!options.cache_sim || !options.heap)
        options_refuse("--data=yes", "it needs --cache-sim=yes and --heap=yes");
    if (options.d1.line_size != DATA_LINE_SIZE)
        options_refuse("--data=yes", "it needs a --D1 with lines of 64 bytes");
}

void options_finish(void)
{
    if (options.defaults != DEFAULTS_CGPROF)
        take_other_tools_defaults();
    else if (is_left_to_default(&options.out_file) && options.inherited.first_pid == 0)
        take_folder_from_environment();
    if (options.inherited.matches != NULL)
        patterns_inherit_matches(options.inherited.matches);
    finish_determinism();
    if (!options.heap && (options.rules_given & RULE_ALLOCATOR))
        options_refuse("--allocator or --deallocator", "it needs --heap=yes");
    if (options.data)
        check_data();
    if (options.core == NULL)
        options.core = cores[0];
    else if (is_left_to_default(&options.cycle_sim))
        options_refuse("--core", "it needs --cycle-sim=yes");
    if (!options.google_benchmark && !is_left_to_default(&options.iterations))
        options_refuse("--iterations", "it needs --harness=google-benchmark");
    if (options.rules_given & RULE_REGION)
        options.collect_atstart = False;
    if (!options.dump_instr) /* a cost line needs some position */
        options.dump_line = True;
    if (options.inherited.first_pid == 0) {
        options.inherited.first_pid = VG_(getpid)();
        options.inherited.folder = VG_(get_startup_wd)();
    }
}

static Word find_argument(const HChar *prefix)
{
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_valgrind)); i++) {
        if (starts_with(ARRAY_AT(HChar *, VG_(args_for_valgrind), i), prefix))
            return i;
    }
    return -1;
}

Bool options_mention(const HChar *prefix)
{
    return find_argument(prefix) >= 0;
}

void options_pass_on_inherited(void)
{
    options.inherited.matches = patterns_list_matches();
    for (UInt i = 0; i < COUNT_OF(table); i++) {
        const Option *option = &table[i];
        if (!starts_with(option->prefix, INHERITED_PREFIX))
            continue;
        if (option->parse == parse_text && *(const HChar **)option->target == NULL)
            continue;
        const HChar *argument =
            option->parse == parse_text
                ? memory_format("%s%s", option->prefix, *(const HChar **)option->target)
                : memory_format("%s%llu", option->prefix, *(const ULong *)option->target);
        const Word earlier = find_argument(option->prefix);
        if (earlier >= 0)
            VG_(removeIndexXA)(VG_(args_for_valgrind), earlier);
        VG_(addToXA)(VG_(args_for_valgrind), &argument);
    }
}
