/* A benchmark's findings as a page. */
#include "render/gate/page.h"

#include "render/assets.h"

#include <stdlib.h>

void gate_page_element(FILE *out, const char *tag, const char *text)
{
    fprintf(out, "<%s>", tag);
    text_write(out, text, SYNTAX_XML);
    fprintf(out, "</%s>\n", tag);
}

void gate_page_begin(FILE *out, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" PAGE_GENERATOR
          "\n<meta name=\"viewport\" content=\"width=device-width\">\n",
          out);
    gate_page_element(out, "title", title);
    fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", asset_gate_css);
    gate_page_element(out, "h1", title);
}

void gate_page_end(FILE *out)
{
    fputs("</body>\n</html>\n", out);
}

void gate_page_changes(FILE *out, const Changes *changes, const char *title)
{
    if (changes->count == 0)
        return;
    fprintf(out, "<table>\n<tr><th>Change</th><th>Before</th><th>After</th><th>%s</th></tr>\n",
            title);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        const bool grew = change->after > change->before;
        fprintf(out, "<tr><td class=\"%s\">%s%s%s</td><td>%s</td><td>%s</td><td>",
                grew ? "worse" : "better", change->estimated ? "~" : "", grew ? "+" : "",
                unit_text(changes->unit, change->after - change->before).text,
                unit_text(changes->unit, change->before).text,
                unit_text(changes->unit, change->after).text);
        char *name = gate_change_name(change);
        text_write(out, name, SYNTAX_XML);
        free(name);
        gate_write_remark(out, change);
        if (*change->why.text != '\0')
            fprintf(out, "<br><i>%s</i>", change->why.text);
        fputs("</td></tr>\n", out);
    }
    fputs("</table>\n", out);
    if (changes->left_out > 0)
        fprintf(out, "<p>And %zu smaller ones.</p>\n", changes->left_out);
    if (gate_has_estimate(changes))
        gate_page_element(out, "p", ESTIMATE_TEXT);
}

static void write_finding(FILE *out, const Finding *finding)
{
    const Limit *limit = finding->limit;
    fprintf(out, "<h2>%s%s%s", limit->quantity, unit_suffix(finding->unit, limit->quantity),
            limit->function != NULL ? " in " : "");
    text_write(out, limit->function != NULL ? limit->function : "", SYNTAX_XML);
    if (finding->is_new) {
        fprintf(out, "</h2>\n<p>%s, new", unit_text(finding->unit, finding->after).text);
    } else {
        fprintf(out, "</h2>\n<p>%s &rarr; %s, ", unit_text(finding->unit, finding->before).text,
                unit_text(finding->unit, finding->after).text);
        gate_write_difference(out, finding->unit, finding->before, finding->after);
    }
    fprintf(out, ", over the limit of %s</p>\n", limit->bound);
    gate_page_changes(out, &finding->lines, LINES_TITLE);
    gate_page_changes(out, &finding->functions, FUNCTIONS_TITLE);
}

void render_gate_page(FILE *out, const Outcome *outcome, const char *link)
{
    gate_page_begin(out, outcome->benchmark->name);
    if (link != NULL) {
        fputs("<p><a href=\"", out);
        text_write(out, link, SYNTAX_XML);
        fputs("\">Explore this run's profile</a></p>\n", out);
    }
    for (size_t i = 0; i < outcome->notes.count; i++)
        gate_page_element(out, "p", outcome->notes.items[i]);
    for (size_t i = 0; i < outcome->findings.count; i++)
        if (finding_is_exceeded(&outcome->findings.items[i]))
            write_finding(out, &outcome->findings.items[i]);
    gate_page_end(out);
}
