/* The table of --by=file, object, thread, region or part. */
#include "analysis/summary/inclusive.h"
#include "base/text.h"
#include "render/text/layout.h"

static void write_group(FILE *out, const Layout *layout, const Group *group, GroupKind kind)
{
    layout_write(out, layout, group->self, group->inclusive, group->estimated);
    if (kind == GROUP_THREAD || kind == GROUP_PART)
        fprintf(out, " %u", group->number);
    /* The base name comes first, since a terminal cuts the end of a row. */
    const char *name =
        kind == GROUP_FILE || kind == GROUP_OBJECT ? text_base_name(group->name) : group->name;
    fputs(*name != '\0' ? " " : "", out);
    text_write(out, name, SYNTAX_PLAIN);
    if (name != group->name) {
        terminal_ink(out, INK_FAINT);
        fputs("  (", out);
        text_write(out, group->name, SYNTAX_PLAIN);
        fputc(')', out);
        terminal_ink(out, INK_PLAIN);
    }
    fputc('\n', out);
}

static void write_table(FILE *out, const TextReport *report, const Grouping *grouping,
                        GroupKind kind)
{
    static const char *const titles[] = {"File", "Object", "Thread", "Region", "Part"};
    Layout layout;
    layout_init(&layout, report, report->inclusive);
    for (uint32_t i = 0; i < grouping->count; i++)
        layout_fit(&layout, grouping->groups[i].self, grouping->groups[i].inclusive);
    char title[48];
    snprintf(title, sizeof title, "%ss, by %s ", titles[kind],
             report->inclusive ? "inclusive" : "self");
    terminal_heading(out, title, report->sort_keys.items[0].name);
    if (grouping->count == 0) {
        fputs("The profile records none.\n", out);
        return;
    }
    layout_write_titles(out, &layout);
    fprintf(out, " %s\n", titles[kind]);
    bool estimated = false;
    for (uint32_t i = 0; i < grouping->count; i++) {
        write_group(out, &layout, &grouping->groups[i], kind);
        estimated |= grouping->groups[i].estimated;
    }
    if (estimated && inclusive_is_known(report->summary->profile))
        fputs("~ marks an estimate: it is re-entered, and the profile lacks some of the paths.\n",
              out);
}

bool render_groups(FILE *out, const TextReport *report, GroupKind kind, Error *error)
{
    Grouping grouping;
    const bool ok = grouping_build(&grouping, report->summary, kind, error);
    if (ok) {
        grouping_sort(&grouping, &report->sort_keys, report->inclusive);
        write_table(out, report, &grouping, kind);
    }
    grouping_free(&grouping);
    return ok;
}
