/* What all views of the HTML report share: functions, metrics and notes. */
#include "analysis/names/spellings.h"
#include "model/formula.h"
#include "render/glossary.h"
#include "render/html/data.h"

#include <stdlib.h>

static void push_function(HtmlData *data, HtmlRows *rows, const char *name, Function function)
{
    char *short_name = short_function_name(name);
    HTML_PUSH(rows, html_intern(data, name), html_intern(data, short_name),
              html_intern(data, profile_text(data->names, function.file)),
              html_intern(data, profile_text(data->names, function.object)));
    free(short_name);
}

/* One more than the profile has: the last stands for what is pruned from a tree. */
static void write_functions(HtmlData *data)
{
    HtmlRows rows = {0};
    for (uint32_t i = 0; i < data->names->functions.count; i++) {
        const Function *function = profile_function(data->names, (FunctionId){i});
        push_function(data, &rows, profile_text(data->names, function->name), *function);
    }
    push_function(data, &rows, SMALL_CALLEES_NAME, (Function){0});
    html_write_table(data, "functions", &rows, "name short file object", 0);
}

static void write_formula(const HtmlData *data, const char *name, const char **comma)
{
    Formula formula;
    Error unusable;
    if (!formula_compile(data->names, name, &formula, &unusable))
        return;
    const BuiltInFormula *built_in = formula.built_in;
    fputs(*comma, data->out);
    *comma = ",";
    html_write_string(data, "{\"name\":", name);
    html_write_string(data, ",\"meaning\":", built_in != NULL ? built_in->meaning : formula.text);
    fprintf(data->out, ",\"additive\":%d,\"estimate\":%d,\"percent\":%d,\"steps\":[",
            formula.additive, formula.estimate, built_in != NULL && built_in->percentage);
    for (size_t i = 0; i < formula.step_count; i++) {
        const char operation = formula.steps[i].operation;
        const uint8_t operand = formula.steps[i].operand;
        fprintf(data->out, "%s[\"%c\",\"%.17g\"]", i > 0 ? "," : "", operation,
                operation == 'n' ? formula.numbers[operand] : operand);
    }
    fputs("]}", data->out);
}

static void write_metrics(const HtmlData *data)
{
    const Profile *profile = data->names;
    fputs(",\"events\":[", data->out);
    for (size_t event = 0; event < profile->event_count; event++)
        html_write_string(data, event > 0 ? "," : "", profile_event_name(profile, event));
    fputs("],\"meanings\":[", data->out);
    for (size_t event = 0; event < profile->event_count; event++)
        html_write_string(data, event > 0 ? "," : "",
                          glossary_meaning(profile_event_name(profile, event)));
    fputs("],\"formulas\":[", data->out);
    const char *comma = "";
    for (uint32_t row = 0; row < profile->formulas.count; row++) {
        const StringId *name = table_key(&profile->formulas, row);
        write_formula(data, profile_text(profile, *name), &comma);
    }
    for (const BuiltInFormula *formula = built_in_formulas; formula->name != NULL; formula++)
        write_formula(data, formula->name, &comma);
    fputc(']', data->out);
}

static void write_notes(const HtmlData *data, const Profile *profile, const char *key,
                        NoteKind kind)
{
    fprintf(data->out, ",\"%s\":[", key);
    uint32_t cursor = 0;
    const char *text = NULL;
    for (size_t i = 0; (text = profile_next_note(profile, kind, &cursor)) != NULL; i++)
        html_write_string(data, i > 0 ? "," : "", text);
    fputc(']', data->out);
}

void html_write_profile(HtmlData *data, const Profile *profile)
{
    write_functions(data);
    write_metrics(data);
    write_notes(data, profile, "commands", NOTE_COMMAND);
    write_notes(data, profile, "descriptions", NOTE_DESCRIPTION);
    write_notes(data, profile, "warnings", NOTE_WARNING);
    write_notes(data, profile, "doubts", NOTE_DOUBT);
}
