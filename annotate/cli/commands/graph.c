/* cgprof graph: the call graph as DOT, or as a picture by way of Graphviz. */
#include "analysis/compare/difference.h"
#include "base/process.h"
#include "base/temporary.h"
#include "cli/report.h"
#include "render/graph/dot.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct {
    const char *format, *event;
    GraphStyle style;
} Settings;

static const char *const formats[] = {"dot", "gv", "svg", "png", "pdf"};

static bool option_format(const char *text, void *target, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(text, formats[i]) == 0) {
            *(const char **)target = formats[i];
            return true;
        }
    }
    return FAIL(error, "'%s' is not a graph format. Use --format=dot, svg, png or pdf.", text);
}

static bool run_dot(FILE *graph, FILE *out, const char *format, Error *error)
{
    if (fseek(graph, 0, SEEK_SET) != 0 || ferror(graph))
        return FAIL(error, "cannot write a temporary file: %s", strerror(errno));
    const char *const argv[] = {"dot", "-T", format, NULL};
    Process process;
    int status = 0;
    if (!process_create(&process, argv, fileno(graph), fileno(out), error))
        return false;
    if (!process_run(&process, &status, error)) {
        error_prefix(error, "install Graphviz (apt-get install graphviz), or use --format=dot");
        return false;
    }
    return status == 0 || FAIL(error, "Graphviz's dot failed. --format=dot shows its input.");
}

/* The picture passes through us, because dot does not report every failed write. */
static bool copy_file(FILE *from, FILE *to, Error *error)
{
    char block[BUFSIZ];
    const bool rewound = fseek(from, 0, SEEK_SET) == 0;
    for (size_t size; rewound && (size = fread(block, 1, sizeof block, from)) > 0;)
        fwrite(block, 1, size, to);
    return (rewound && !ferror(from)) ||
           FAIL(error, "cannot read a temporary file: %s", strerror(errno));
}

static bool draw(FILE *out, const Summary *summary, const Settings *settings, Error *error)
{
    Metric metric = metric_lead(summary->profile);
    if (settings->event != NULL && !metric_find(summary->profile, settings->event, &metric, error))
        return false;
    if (strcmp(settings->format, "dot") == 0 || strcmp(settings->format, "gv") == 0) {
        render_dot(out, summary, &metric, &settings->style);
        return true;
    }
    if (strcmp(settings->format, "svg") != 0 && isatty(fileno(out)))
        return FAIL(error, BINARY_OUTPUT_TEXT, settings->format);
    FILE *graph = temporary_stream(), *picture = temporary_stream();
    bool ok = (graph != NULL && picture != NULL) ||
              FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    if (ok) {
        render_dot(graph, summary, &metric, &settings->style);
        ok = run_dot(graph, picture, settings->format, error) && copy_file(picture, out, error);
    }
    if (graph != NULL)
        fclose(graph);
    if (picture != NULL)
        fclose(picture);
    return ok;
}

static bool write_graph(FILE *out, const Summary *summary, const Summary *base, const void *context,
                        Error *error)
{
    const Settings *settings = context;
    if (base == NULL)
        return draw(out, summary, settings, error);
    Summary difference = {0};
    Diff diff = {0};
    const Summary sides[SIDES] = {[SIDE_OLD] = *base, [SIDE_NEW] = *summary};
    bool ok = diff_build(&diff, sides, &(Renaming){0}, error);
    if (ok) {
        formulas_copy(&diff.pairing.rows, summary->profile);
        for (size_t i = 0; i < diff.warnings[SIDE_NEW].count; i++) /* the base's are among them */
            profile_add_note(&diff.pairing.rows, NOTE_WARNING, diff.warnings[SIDE_NEW].items[i]);
    }
    ok = ok && difference_build(&difference, &diff, error) &&
         draw(out, &difference, settings, error);
    summary_free(&difference);
    diff_free(&diff);
    return ok;
}

static int run(int argc, char **argv)
{
    Settings settings = {
        .style.limits = {.node_threshold = 0.5, .edge_threshold = 0.1, .max_nodes = 40}};
    GraphLimits *limits = &settings.style.limits;
    const char *base = NULL;
    const Option options[] = {
        {"format", 0, "FORMAT", option_format, &settings.format,
         "dot, svg, png or pdf [by -o's extension, or dot]"},
        {"event", 0, "EVENT", option_text, &settings.event,
         "the cost to draw [Cycles, or the first]"},
        {"node-threshold", 0, "PERCENT", option_percentage, &limits->node_threshold,
         "leave out cheaper functions [0.5]"},
        {"edge-threshold", 0, "PERCENT", option_percentage, &limits->edge_threshold,
         "leave out cheaper calls [0.1]"},
        {"max-nodes", 0, "N", option_count, &limits->max_nodes, "draw at most N functions [40]"},
        {"start-up", 0, NULL, option_yes_no, &limits->keeps_start_up, "draw the frames above main"},
        {"cluster", 0, NULL, option_yes_no, &settings.style.cluster, "group functions by object"},
        {"base", 0, "OLD", option_text, &base, "draw the changes since this profile"},
        {0},
    };
    Report report = report_parse(&graph_command, options, argc, argv);
    report.base = base;
    options_protect(&graph_command, report.output, "profile", base);
    const char *extension = report_extension(&report);
    Error error;
    if (settings.format == NULL &&
        !option_format(extension != NULL ? extension : "dot", &settings.format, &error))
        options_refuse(&graph_command, "%s", error.text);
    settings.style.changes = base != NULL;
    return report_run(&report, 0, write_graph, &settings);
}

const Command graph_command = {
    .name = "graph",
    .purpose = "Draw the call graph",
    .arguments = "[OPTIONS] PROFILE...",
    .examples = "  cgprof graph cgprof.out.1234 -o calls.svg\n"
                "  cgprof graph cgprof.out.1234 --event=Allocs -o allocations.png\n"
                "  cgprof graph after.out --base=before.out --cluster -o changes.svg\n"
                "  cgprof graph cgprof.out.1234 --node-threshold=5 > calls.dot\n",
    .run = run,
};
