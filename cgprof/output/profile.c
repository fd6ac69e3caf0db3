#include "output/profile.h"

#include "base/memory.h"
#include "model/counts/events.h"
#include "options/options.h"
#include "output/body.h"
#include "output/cachegrind.h"
#include "output/file.h"
#include "output/header.h"
#include "output/heap_records.h"
#include "output/rows.h"
#include "output/summary.h"
#include "output/trees.h"
#include "runtime/heap/unseen.h"
#include "runtime/process/process.h"
#include "runtime/process/threads.h"

/* What this process has written so far. A forked child starts again. */
static struct {
    Int pid;
    Bool combined_file_exists, has_failed;
    Bool has_given_up; /* on the combined file, where a later part would hide the gap */
    ULong totals[EVENT_LIMIT];
} written;

static XArray *latest_paths; /* of the latest part */
static Bool latest_has_failed;

static void append(HChar **path, const HChar *format, ULong number)
{
    HChar *longer = memory_format(format, *path, number);
    VG_(free)(*path);
    *path = longer;
}

static Bool has_pid(const HChar *pattern)
{
    for (; (pattern = VG_(strchr)(pattern, '%')) != NULL && pattern[1] != '\0'; pattern += 2) {
        if (pattern[1] == 'p')
            return True;
    }
    return False;
}

/* A relative name stays in the folder where the first process started, wherever others do. */
static HChar *expand_out_file(void)
{
    HChar *path = VG_(expand_file_name)("--cgprof-out-file", options.out_file);
    const HChar *own_folder = VG_(get_startup_wd)();
    if (options.out_file[0] == '/' || own_folder == NULL || options.inherited.folder == NULL ||
        !VG_STREQN(VG_(strlen)(own_folder), path, own_folder))
        return path;
    HChar *moved = memory_format("%s%s", options.inherited.folder, path + VG_(strlen)(own_folder));
    VG_(free)(path);
    return moved;
}

void profile_init(void)
{
    VG_(free)(expand_out_file());
    latest_paths = array_new(sizeof(HChar *));
}

/* If the next program is traced too, the plain name is for that one. */
static void append_exec_suffix(HChar **path)
{
    if (VG_(clo_trace_children))
        append(path, "%s.exec%llu", options.inherited.execs);
}

static HChar *path_for(const Part *part, UInt thread)
{
    HChar *path = expand_out_file();
    if (file_is_special(path))
        return path;
    if (!process_is_first() && !has_pid(options.out_file))
        append(&path, "%s.%llu", VG_(getpid)());
    if (options.combine_dumps)
        return path;
    if (part->kind == PART_BEFORE_EXEC)
        append_exec_suffix(&path);
    if (part->kind == PART_DUMP)
        append(&path, "%s.%llu", options.inherited.parts);
    if (thread != 0)
        append(&path, "%s-%02llu", thread);
    return path;
}

HChar *profile_final_path(void)
{
    return path_for(&(Part){.kind = PART_LAST}, 0);
}

static Bool has_bank(UInt thread)
{
    for (const Bank *bank = banks_first(); bank != NULL; bank = bank->next) {
        if (bank->thread == thread)
            return True;
    }
    return False;
}

static void write_part(const Part *part, UInt thread, Bool appends, Bool continues,
                       const ULong *totals, const Bool *has_self_cost)
{
    if (!appends)
        header_write_file_start();
    header_write_part_start(part, thread, continues, totals, has_self_cost);
    body_write(thread, has_self_cost);
    header_write_part_end(totals);
}

static void write_to_file(const Part *part, UInt thread, Bool appends, const ULong *totals,
                          const Bool *has_self_cost)
{
    HChar *path = path_for(part, thread);
    /* In a pipe, another process's parts can come between this one's. */
    const Bool continues = appends && !file_is_special(path);
    if (!continues)
        heap_records_forget_parts();
    trees_prune();
    if (appends)
        file_append(path);
    else
        file_create(path);
    if (options.defaults == DEFAULTS_CACHEGRIND) {
        header_write_for_cachegrind(part, thread, totals, has_self_cost);
        cachegrind_write_costs(thread, totals, has_self_cost);
    } else {
        write_part(part, thread, appends, continues, totals, has_self_cost);
    }
    const Bool is_whole = file_close();
    written.has_failed |= !is_whole;
    latest_has_failed |= !is_whole;
    written.has_given_up = !is_whole && options.combine_dumps;
    if (is_whole && (!appends || VG_(sizeXA)(latest_paths) == 0))
        VG_(addToXA)(latest_paths, &path);
    else
        VG_(free)(path);
}

static void write_thread(const Part *part, UInt thread, Bool appends, ULong *run_totals)
{
    ULong totals[EVENT_LIMIT] = {0};
    Bool *has_self_cost = rows_add_part_totals(thread, totals);
    for (UInt event = 0; event < events.end; event++)
        run_totals[event] += totals[event];
    if (!written.has_given_up)
        write_to_file(part, thread, appends, totals, has_self_cost);
    VG_(free)(has_self_cost);
}

void profile_send_snapshot(const Part *part)
{
    unseen_review(False);
    ULong totals[EVENT_LIMIT] = {0};
    Bool *has_self_cost = rows_add_part_totals(part->thread, totals);
    /* Neither this nor the next part of a combined file can give the heap as changes. */
    heap_records_forget_parts();
    file_open_answer();
    write_part(part, part->thread, False, False, totals, has_self_cost);
    file_close();
    heap_records_forget_parts();
    VG_(free)(has_self_cost);
}

Bool profile_each_latest_path(void (*report)(const HChar *path))
{
    for (Word i = 0; i < VG_(sizeXA)(latest_paths); i++)
        report(ARRAY_AT(HChar *, latest_paths, i));
    return !latest_has_failed;
}

static void set_receipt(Bool is_done)
{
    if (options.receipt == NULL || !process_is_first())
        return;
    if (is_done && !written.has_failed)
        VG_(unlink)(options.receipt);
    else
        VG_(mknod)(options.receipt, VKI_S_IFREG | VKI_S_IRUSR, 0);
}

static void forget_latest_paths(void)
{
    for (Word i = 0; i < VG_(sizeXA)(latest_paths); i++)
        VG_(free)(ARRAY_AT(HChar *, latest_paths, i));
    VG_(dropTailXA)(latest_paths, VG_(sizeXA)(latest_paths));
}

static void print_summary(void)
{
    if (options.defaults == DEFAULTS_CACHEGRIND) {
        cachegrind_print_summary(written.totals);
        return;
    }
    summary_print(written.totals);
    const Word count = VG_(sizeXA)(latest_paths);
    if (count == 0)
        return;
    VG_(umsg)("Profile:       %s\n", ARRAY_AT(HChar *, latest_paths, 0));
    if (count > 1)
        VG_(umsg)("               and %ld more, one for each thread\n", count - 1);
}

/* Moves the file with all parts out of the next program's way, or back. */
static void move_combined_file(Bool away)
{
    HChar *plain = profile_final_path(), *aside = memory_format("%s", plain);
    append_exec_suffix(&aside);
    const HChar *from = away ? plain : aside, *to = away ? aside : plain;
    if (!file_is_special(plain) && file_is_latest(from) && VG_(rename)(from, to) != 0)
        VG_(umsg)("cgprof: cannot rename between %s and %s\n", plain, aside);
    VG_(free)(plain);
    VG_(free)(aside);
}

void profile_write(const Part *part)
{
    if (written.pid != VG_(getpid)()) {
        VG_(memset)(&written, 0, sizeof written);
        written.pid = VG_(getpid)();
    }
    unseen_review(part_ends_program(part->kind));
    forget_latest_paths();
    latest_has_failed = written.has_given_up;
    options.inherited.parts++;

    const Bool may_be_taken_back = part->kind == PART_BEFORE_EXEC && !options.combine_dumps;
    ULong unused_totals[EVENT_LIMIT] = {0};
    Bool appends = written.combined_file_exists;
    const UInt first = !options.separate_threads ? 0 : VG_MAX(part->thread, 1);
    const UInt last = options.separate_threads && part->thread == 0 ? threads_end() - 1 : first;
    for (UInt thread = first; thread <= last; thread++) {
        if (thread != first && !has_bank(thread))
            continue;
        write_thread(part, thread, appends, may_be_taken_back ? unused_totals : written.totals);
        appends = options.combine_dumps;
    }
    written.combined_file_exists = appends;
    if (part->kind == PART_BEFORE_EXEC && written.combined_file_exists)
        move_combined_file(True);
    set_receipt(part->kind == PART_LAST ||
                (part->kind == PART_BEFORE_EXEC && !VG_(clo_trace_children)));
    if (part->kind == PART_LAST && VG_(clo_verbosity) > 0)
        print_summary();
}

void profile_take_back_exec(void)
{
    set_receipt(False);
    if (written.combined_file_exists) { /* where the part stays, like a dump */
        move_combined_file(False);
        return;
    }
    options.inherited.parts--;
    for (Word i = 0; i < VG_(sizeXA)(latest_paths); i++) {
        const HChar *path = ARRAY_AT(HChar *, latest_paths, i);
        if (!file_is_special(path))
            VG_(unlink)(path);
    }
}
