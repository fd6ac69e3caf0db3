/* The gate's results for other programs: JUnit XML, and the Bencher Metric Format. */
#include "base/json.h"
#include "render/gate/gate.h"

#include <stdlib.h>

/* Writes a benchmark's name or, if `whole`, its text report. Both are free of the control
 * characters and invalid bytes that XML cannot hold. */
static void write_xml(FILE *out, const Outcome *outcome, bool whole)
{
    MemoryStream stream;
    FILE *plain = memory_stream_open(&stream);
    if (whole)
        gate_write_outcome(plain, outcome);
    else
        text_write(plain, outcome->benchmark->name, SYNTAX_PLAIN);
    char *text = memory_stream_close(&stream);
    for (const char *next = text; *next != '\0'; next++) {
        if (*next == '&' || *next == '<' || *next == '>' || *next == '"')
            fprintf(out, "&#%d;", *next);
        else
            fputc(*next, out);
    }
    free(text);
}

static void write_test_case(FILE *out, const Outcome *outcome)
{
    const bool broken = outcome->verdict == VERDICT_BROKEN;
    const bool regressed = outcome->verdict == VERDICT_REGRESSED;
    const char *element = broken ? "error" : regressed ? "failure" : "system-out";
    fputs("    <testcase classname=\"cgprof\" name=\"", out);
    write_xml(out, outcome, false);
    fprintf(out, "\">\n      <%s", element);
    if (broken || regressed)
        fprintf(out, " type=\"%s\" message=\"%s\"", gate_verdict_name(outcome->verdict),
                broken ? "The measurement is broken" : "A limit is exceeded");
    fputc('>', out);
    write_xml(out, outcome, true);
    fprintf(out, "</%s>\n    </testcase>\n", element);
}

void render_gate_junit(FILE *out, const Outcome *outcomes, size_t count)
{
    size_t failures = 0, errors = 0;
    for (size_t i = 0; i < count; i++) {
        failures += outcomes[i].verdict == VERDICT_REGRESSED;
        errors += outcomes[i].verdict == VERDICT_BROKEN;
    }
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"cgprof check\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            count, failures, errors);
    for (size_t i = 0; i < count; i++)
        write_test_case(out, &outcomes[i]);
    fputs("  </testsuite>\n</testsuites>\n", out);
}

static void write_bencher_run(Json *json, const Measurement *run)
{
    json_break(json);
    json_object(json, run->name);
    for (size_t column = 0; column < run->quantities.strings.count; column++) {
        const char *quantity = run->quantities.strings.items[column];
        if (measurement_doubt(run, quantity) != NULL)
            continue;
        json_object(json, quantity);
        json_number(json, "value", unit_digits(run->unit, run->totals[column]).text);
        json_end(json);
    }
    json_end(json);
}

void render_gate_bencher(FILE *out, const Outcome *outcomes, size_t count)
{
    Json json = {.out = out};
    json_object(&json, NULL);
    for (size_t i = 0; i < count; i++)
        if (outcomes[i].verdict != VERDICT_BROKEN)
            write_bencher_run(&json, &outcomes[i].runs[0]);
    json_break(&json);
    json_end(&json);
    json_newline(&json);
}
