/* Whether a file's parts are one whole run. Only the producers that mark their end are judged.
 *
 *   cgprof, callgrind   A part ends in totals:, and the last is not a dump. A dump in a file of its
 *                       own is whole, though the run went on.
 *   cachegrind, Xdebug  summary: is written when the program ends.
 */
#include "cgprof_format.h"
#include "read/callgrind/state.h"
#include "read/input/scan.h"

#include <stdlib.h>

void callgrind_note_trigger(CallgrindReader *reader, const char *trigger)
{
    reader->part.trigger = strcmp(trigger, "Program termination") == 0 ? TRIGGER_EXIT
                           : strcmp(trigger, "Exec") == 0              ? TRIGGER_EXEC
                                                                       : TRIGGER_DUMP;
}

static bool numbers_its_parts(const CallgrindReader *reader)
{
    return reader->part.own || reader->producer == PRODUCER_CALLGRIND;
}

bool callgrind_awaits_end(const CallgrindReader *reader)
{
    return reader->producer == PRODUCER_XDEBUG
               ? !reader->part.has_summary
               : reader->producer == PRODUCER_CALLGRIND && !reader->part.closed;
}

static void warn_of_no_end(const CallgrindReader *reader, const char *evidence)
{
    char *text =
        memory_printf("the run never ended: %s %s. It was killed or is still running, so the "
                      "figures are of its beginning only.",
                      reader->input->name, evidence);
    profile_add_note(reader->profile, NOTE_WARNING, text);
    free(text);
}

/* Under a second heading, the parts can be of several processes that wrote to one pipe. */
static bool is_out_of_order(const CallgrindReader *reader)
{
    const Run *run = &reader->run;
    const Part *part = &reader->part;
    if (reader->heading_count != 1 || run->latest_number == 0 || part->number == 0)
        return false;
    return part->number == run->latest_number
               ? part->thread <= run->latest_thread
               : part->number < run->latest_number || run->latest_trigger == TRIGGER_EXIT;
}

bool callgrind_check_part(CallgrindReader *reader)
{
    Run *run = &reader->run;
    const Part *part = &reader->part;
    if (callgrind_awaits_end(reader))
        warn_of_no_end(reader, reader->producer == PRODUCER_XDEBUG
                                   ? "has a request without Xdebug's summary: line"
                                   : "stops before callgrind's totals: line");
    if (!numbers_its_parts(reader))
        return true;
    if (is_out_of_order(reader))
        return FAIL(reader->error,
                    "part %u follows part %u, so two runs wrote to this file at once. Profile "
                    "again with a name for each; %%p in a name is the process id.",
                    part->number, run->latest_number);
    run->has_several_dumps |= run->latest_number != 0 && part->number != run->latest_number;
    run->latest_number = part->number;
    run->latest_thread = part->thread;
    run->latest_trigger = part->trigger;
    return true;
}

/* Takes the separator and a number off the end. The number 0 stands for any. */
static void drop_suffix(char *name, const char *separator, uint64_t wanted)
{
    char *digits = strchr(name, '\0');
    while (digits > name && is_digit(digits[-1]))
        digits--;
    const size_t length = strlen(separator);
    if (*digits != '\0' && (size_t)(digits - name) > length &&
        strncmp(digits - length, separator, length) == 0 &&
        (wanted == 0 || strtoull(digits, NULL, 10) == wanted))
        *(digits - length) = '\0';
}

/* A suffix counts only if the file bears it out, so that a user's own run.1 and run.2 stay apart.
 */
static void note_run_file(const CallgrindReader *reader)
{
    const Part *part = &reader->part;
    char *stem = memory_printf("%s", reader->input->name);
    if (part->thread != 0)
        drop_suffix(stem, "-", part->thread);
    if (part->trigger == TRIGGER_DUMP)
        drop_suffix(stem, ".", part->number);
    if (part->trigger == TRIGGER_EXEC)
        drop_suffix(stem, ".exec", 0);
    profile_add_run_file(reader->profile, stem,
                         (RunFile){reader->pid, part->number, part->trigger == TRIGGER_EXIT});
    free(stem);
}

void callgrind_check_file(CallgrindReader *reader, bool is_cachegrind)
{
    const Part *part = &reader->part;
    /* Other tools write files of cachegrind's shape, but not with its first event. */
    if (is_cachegrind && !part->has_summary && !part->closed &&
        strcmp(profile_event_name(reader->profile, reader->column_events[0]), "Ir") == 0)
        warn_of_no_end(reader, "stops before cachegrind's summary: line");
    if (!numbers_its_parts(reader))
        return;
    if (part->promises_more ||
        (part->closed && reader->run.has_several_dumps && part->trigger == TRIGGER_DUMP))
        warn_of_no_end(reader, "has dumps, and no last part");
    if (reader->heading_count == 1 && part->number != 0 && part->trigger != TRIGGER_UNKNOWN)
        note_run_file(reader);
}
