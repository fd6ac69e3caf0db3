/* What all views of the HTML report share: functions, metrics and notes. */
#include "analysis/filter/frames.h"
#include "analysis/names/spellings.h"
#include "base/text.h"
#include "model/formula.h"
#include "render/glossary.h"
#include "render/html/data.h"
#include "render/json_profile.h"

#include <stdlib.h>

static void push_function(HtmlData *data, HtmlRows *rows, const char *name, Function function,
                          bool is_stand_in)
{
    char *short_name = short_function_name(name);
    HTML_PUSH(rows, html_intern(data, name), html_intern(data, short_name),
              html_intern(data, profile_text(data->names, function.file)),
              html_intern(data, profile_text(data->names, function.object)), is_stand_in);
    free(short_name);
}

/* Two more than the profile has: for what is pruned from a tree, and for hidden outermost code. */
static void write_functions(HtmlData *data)
{
    HtmlRows rows = {0};
    for (uint32_t i = 0; i < data->names->functions.count; i++) {
        const Function *function = profile_function(data->names, (FunctionId){i});
        push_function(data, &rows, profile_text(data->names, function->name), *function,
                      profile_is_stand_in(data->names, (FunctionId){i}));
    }
    push_function(data, &rows, SMALL_CALLEES_NAME, (Function){0}, false);
    push_function(data, &rows, HIDDEN_NAME, (Function){0}, false);
    html_write_table(data, "functions", &rows, "name short file object standIn", 0);
}

static void write_formula(Json *json, const Profile *profile, const char *name)
{
    Formula formula;
    Error unusable;
    if (!formula_compile(profile, name, &formula, &unusable))
        return;
    const BuiltInFormula *built_in = formula.built_in;
    json_object(json, NULL);
    json_string(json, "name", name);
    json_string(json, "meaning", built_in != NULL ? built_in->meaning : formula.text);
    json_integer(json, "additive", formula.additive);
    json_integer(json, "estimate", formula.estimate);
    json_integer(json, "percent", built_in != NULL && built_in->percentage);
    json_array(json, "steps");
    for (size_t i = 0; i < formula.step_count; i++) {
        const char operation[] = {formula.steps[i].operation, '\0'};
        const uint8_t operand = formula.steps[i].operand;
        NumberText number;
        snprintf(number.text, sizeof number.text, "%.17g",
                 *operation == 'n' ? formula.numbers[operand] : operand);
        json_strings(json, NULL, (const char *[]){operation, number.text}, 2);
    }
    json_end(json);
    json_end(json);
}

static void write_metrics(Json *json, const Profile *profile)
{
    json_events(json, profile);
    json_array(json, "meanings");
    for (size_t event = 0; event < profile->event_count; event++)
        json_string(json, NULL, glossary_meaning(profile_event_name(profile, event)));
    json_end(json);
    json_array(json, "formulas");
    for (uint32_t row = 0; row < profile->formulas.count; row++) {
        const StringId *name = table_key(&profile->formulas, row);
        write_formula(json, profile, profile_text(profile, *name));
    }
    for (const BuiltInFormula *formula = built_in_formulas; formula->name != NULL; formula++)
        write_formula(json, profile, formula->name);
    json_end(json);
}

void html_write_profile(HtmlData *data, const Profile *profile)
{
    write_functions(data);
    write_metrics(data->json, data->names);
    json_run_notes(data->json, profile);
    json_notes(data->json, "doubts", profile, NOTE_DOUBT);
    json_notes(data->json, "treeNotes", profile, NOTE_TREE);
}
