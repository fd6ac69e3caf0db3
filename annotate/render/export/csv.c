/* A table of functions for spreadsheets. */
#include "analysis/summary/ranking.h"
#include "base/text.h"
#include "render/export/export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Quotes alone do not keep a spreadsheet from running a formula; an apostrophe does. */
static void write_cell(FILE *out, const char *prefix, const char *text)
{
    char *plain = text_inert(text);
    const char first = plain[strspn(plain, " ")];
    const bool is_formula = *prefix == '\0' && first != '\0' && strchr("=+-@", first) != NULL;
    fprintf(out, "\"%s", is_formula ? "'" : prefix);
    for (const char *at = plain; *at != '\0'; at++) {
        if (*at == '"')
            fputc('"', out);
        fputc(*at, out);
    }
    fputc('"', out);
    free(plain);
}

static void write_function(FILE *out, const Summary *summary, FunctionId id)
{
    const Profile *profile = summary->profile;
    const Function *names = profile_function(profile, id);
    const StringId cells[] = {names->name, names->file, names->object};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        write_cell(out, "", profile_text(profile, cells[i]));
        fputc(',', out);
    }
    const FunctionSummary *function = &summary->functions[id.index];
    fprintf(out, "%" PRId64 ",%s", function->calls, function->estimated ? "true" : "false");
    for (size_t event = 0; event < profile->event_count; event++)
        fprintf(out, ",%" PRId64 ",%" PRId64, function->self[event], function->inclusive[event]);
    fputc('\n', out);
}

bool export_csv(FILE *out, const Export *export, Error *error)
{
    (void)error;
    const Profile *profile = export->summary->profile;
    fputs("function,file,object,calls,estimated", out);
    for (size_t i = 0; i < 2 * profile->event_count; i++) {
        fputc(',', out);
        write_cell(out, i % 2 == 0 ? "self " : "inclusive ", profile_event_name(profile, i / 2));
    }
    fputc('\n', out);
    const Ranking ranking =
        rank_functions(export->summary, &(MetricList){{export->metric}, 1}, false);
    for (size_t i = 0; i < ranking.count; i++)
        write_function(out, export->summary, ranking.functions[i]);
    free(ranking.functions);
    return true;
}
