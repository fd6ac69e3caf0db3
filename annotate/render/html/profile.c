/* What all views of the HTML report share: functions, metrics and notes. */
#include "analysis/filter/frames.h"
#include "analysis/names/labels.h"
#include "analysis/own/ownership.h"
#include "base/text.h"
#include "model/formula.h"
#include "render/glossary.h"
#include "render/html/data.h"
#include "render/json_profile.h"

#include <stdlib.h>

typedef struct {
    bool stand_in, own, inlined;
} Traits;

static void push_function(HtmlData *data, HtmlRows *rows, const char *name, NameLabel label,
                          Function function, Traits traits)
{
    HTML_PUSH(rows, html_intern(data, name), html_intern(data, label.brief),
              html_intern(data, label.instance),
              html_intern(data, profile_text(data->names, function.file)),
              html_intern(data, profile_text(data->names, function.object)), traits.stand_in,
              traits.own, traits.inlined);
}

static void push_special(HtmlData *data, HtmlRows *rows, const char *name)
{
    push_function(data, rows, name, (NameLabel){name, ""}, (Function){0}, (Traits){0});
}

/* By the page's function: whether it is inlined somewhere. The caller frees the flags. */
static bool *find_inlined(const HtmlData *data, const Summary *summary)
{
    const Table *ids = &summary->profile->inlined;
    bool *inlined = memory_zeroed(data->names->functions.count, sizeof *inlined);
    Frame *frames = ids->count > 0 ? frames_classify(summary->profile, &summary->filter) : NULL;
    for (uint32_t row = 0; row < ids->count; row++) {
        const FunctionId *id = table_key(ids, row);
        inlined[html_function(data, frames[id->index].row, SIDE_NEW)] = true;
    }
    free(frames);
    return inlined;
}

/* Two more than the profile has: for what is pruned from a tree, and for hidden outermost code. */
static void write_functions(HtmlData *data, const Summary *summary)
{
    Ownership ownership = ownership_make(data->names, &summary->filter);
    bool *inlined = find_inlined(data, summary);
    const uint32_t count = data->names->functions.count;
    NameLabel *labels = name_labels_make(data->names, NULL, count);
    HtmlRows rows = {0};
    for (uint32_t i = 0; i < count; i++) {
        const FunctionId id = {i};
        push_function(data, &rows, profile_function_name(data->names, id), labels[i],
                      *profile_function(data->names, id),
                      (Traits){profile_is_stand_in(data->names, id),
                               data->has_own_frames && ownership_owns_function(&ownership, id),
                               inlined[i]});
    }
    push_special(data, &rows, SMALL_CALLEES_NAME);
    push_special(data, &rows, HIDDEN_NAME);
    html_write_table(data, "functions", &rows,
                     "name short instance file object standIn own inlined", 0);
    name_labels_free(labels, count);
    free(inlined);
    ownership_free(&ownership);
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
    json_string(json, "meaning",
                built_in != NULL ? glossary_formula_meaning(profile, built_in) : formula.text);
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
        json_string(json, NULL, glossary_meaning(profile, profile_event_name(profile, event)));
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

void html_write_profile(HtmlData *data, const Summary *summary)
{
    const Profile *profile = summary->profile;
    write_functions(data, summary);
    write_metrics(data->json, data->names);
    html_write_cycle_model(data, profile);
    json_run_notes(data->json, profile);
    json_notes(data->json, "doubts", profile, NOTE_DOUBT);
}
