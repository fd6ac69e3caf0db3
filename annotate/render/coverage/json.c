/* Coverage as JSON, with a file or a function on each line. */
#include "base/json.h"
#include "base/text.h"
#include "render/coverage/coverage.h"

#include <inttypes.h>

enum {
    JSON_VERSION = 1
};

static void open_place(Json *json, SourceLine place)
{
    json_object(json, NULL);
    json_string(json, "file", place.file);
    json_integer(json, "line", place.line);
}

static void write_tally(Json *json, const char *key, Tally tally)
{
    json_object(json, key);
    json_integer(json, "reached", tally.reached);
    json_integer(json, "all", tally.all);
    json_end(json);
}

static void write_tallies(Json *json, const Tallies *tallies)
{
    json_object(json, "totals");
    write_tally(json, "functions", tallies->functions);
    write_tally(json, "lines", tallies->lines);
    write_tally(json, "outcomes", tallies->outcomes);
    json_end(json);
}

static void write_file(Json *json, const CoveredFile *file)
{
    json_object(json, NULL);
    json_string(json, "file", file->name);
    write_tallies(json, &file->tallies);
    json_array(json, "lines");
    for (size_t i = 0; i < file->lines.count; i++) {
        json_object(json, NULL);
        json_integer(json, "line", file->lines.items[i].place.line);
        json_integer(json, "count", file->lines.items[i].count);
        json_end(json);
    }
    json_end(json);
    json_end(json);
    json_newline(json);
}

static void write_call_site(Json *json, const CallSite *site)
{
    open_place(json, site->place);
    json_string(json, "caller", site->caller);
    json_integer(json, "calls", site->count);
    json_end(json);
}

static void write_branch(Json *json, const CoveredBranch *branch)
{
    NumberText address;
    snprintf(address.text, sizeof address.text, "%#" PRIx64, branch->address);
    open_place(json, branch->place);
    json_string(json, "address", address.text);
    json_integer(json, "executed", branch->executed);
    json_integer(json, "taken", branch->taken);
    json_end(json);
}

static void write_function(Json *json, const CoveredFunction *function)
{
    open_place(json, function->place);
    json_string(json, "name", function->name);
    json_string(json, "symbol", function->symbol);
    json_string(json, "object", function->object);
    json_integer(json, "calls", function->calls);
    write_tallies(json, &function->tallies);
    json_array(json, "call_sites");
    for (size_t i = 0; i < function->call_sites.count; i++)
        write_call_site(json, &function->call_sites.items[i]);
    json_end(json);
    json_array(json, "branches");
    for (size_t i = 0; i < function->branches.count; i++)
        write_branch(json, &function->branches.items[i]);
    json_end(json);
    json_end(json);
    json_newline(json);
}

void render_coverage_json(FILE *out, const Coverage *coverage)
{
    Json json = {.out = out};
    json_object(&json, NULL);
    json_integer(&json, "version", JSON_VERSION);
    write_tallies(&json, &coverage->tallies);
    json_array(&json, "files");
    json_newline(&json);
    for (size_t i = 0; i < coverage->files.count; i++)
        write_file(&json, &coverage->files.items[i]);
    json_end(&json);
    json_array(&json, "functions");
    json_newline(&json);
    for (size_t i = 0; i < coverage->functions.count; i++)
        write_function(&json, &coverage->functions.items[i]);
    json_end(&json);
    json_end(&json);
    json_newline(&json);
}
