/* cgprof export: a profile in a form that other programs read. */
#include "cli/report.h"
#include "render/json.h"

#include <string.h>

typedef struct {
    const char *name;
    unsigned detail;
    void (*render)(FILE *out, const Summary *summary);
} Exporter;

static const Exporter exporters[] = {
    {"json", DETAIL_LINES, render_json},
};

#define EXPORTER_NAMES "json"

static bool option_exporter(const char *text, void *target, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(exporters); i++) {
        if (strcmp(text, exporters[i].name) == 0) {
            *(const Exporter **)target = &exporters[i];
            return true;
        }
    }
    return FAIL(error, "'%s' is not one of: " EXPORTER_NAMES, text);
}

static bool write_export(FILE *out, const Summary *summary, const void *settings, Error *error)
{
    (void)error;
    const Exporter *exporter = settings;
    exporter->render(out, summary);
    return true;
}

static int run(int argc, char **argv)
{
    const Exporter *exporter = &exporters[0];
    bool contexts = false;
    const Option options[] = {
        {"to", 0, "FORMAT", option_exporter, &exporter, "one of: " EXPORTER_NAMES " [json]"},
        {"contexts", 0, NULL, option_yes_no, &contexts, "add the calling-context tree"},
        {0},
    };
    const Report report = report_parse(&export_command, options, argc, argv);
    return report_run(&report, exporter->detail | (contexts ? DETAIL_CONTEXTS : 0), write_export,
                      exporter);
}

const Command export_command = {
    .name = "export",
    .purpose = "Write a profile in a form that other programs read",
    .arguments = "[OPTIONS] PROFILE...",
    .examples = "  cgprof export --to=json cgprof.out.1234 -o profile.json\n"
                "  cgprof export --to=json cgprof.out.1234 | jq .totals.Ir\n",
    .run = run,
};
