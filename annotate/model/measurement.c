/* Builds measurements, and looks things up in them. */
#include "model/measurement.h"

#include "base/text.h"
#include "cgprof_format.h"
#include "model/architecture.h"
#include "model/limit.h"

#include <stdlib.h>
#include <string.h>

#define WARNING_KEY CGPROF_DESC_WARNING ": "

Measurement measurement_make(const char *name)
{
    return (Measurement){.name = memory_printf("%s", name),
                         .functions = table_make(sizeof(StringId), MAX_EVENTS),
                         .lines = measured_lines_make()};
}

void measurement_free(Measurement *measurement)
{
    for (size_t i = 0; i < measurement->facts.count; i++)
        free(measurement->facts.items[i].text);
    free(measurement->facts.items);
    for (size_t i = 0; i < measurement->peak_lines.count; i++)
        free(measurement->peak_lines.items[i]);
    free(measurement->peak_lines.items);
    free(measurement->name);
    interner_free(&measurement->quantities);
    interner_free(&measurement->names);
    interner_free(&measurement->objects);
    table_free(&measurement->functions);
    measured_lines_free(&measurement->lines);
    *measurement = (Measurement){0};
}

static int compare_facts(const void *a, const void *b)
{
    const Fact *left = a, *right = b;
    return left->kind != right->kind ? COMPARE(left->kind, right->kind)
                                     : strcmp(left->text, right->text);
}

bool measurement_has_fact(const Measurement *measurement, const Fact *fact)
{
    return measurement->facts.count > 0 &&
           bsearch(fact, measurement->facts.items, measurement->facts.count, sizeof *fact,
                   compare_facts) != NULL;
}

void measurement_add_fact(Measurement *measurement, FactKind kind, const char *text)
{
    const Fact fact = {kind, memory_printf("%s", text)};
    for (char *next = fact.text; (next = strpbrk(next, "\t\r\n")) != NULL;)
        *next = ' ';
    for (char *end = strchr(fact.text, '\0'); end > fact.text && end[-1] == ' ';)
        *--end = '\0';
    if (measurement_has_fact(measurement, &fact)) {
        free(fact.text);
        return;
    }
    ARRAY_PUSH(measurement->facts, fact);
    Fact *place = &measurement->facts.items[measurement->facts.count - 1];
    for (; place > measurement->facts.items && compare_facts(&place[-1], &fact) > 0; place--)
        *place = place[-1];
    *place = fact;
}

const char *measurement_architecture(const Measurement *measurement)
{
    for (size_t i = 0; i < measurement->facts.count; i++) {
        const char *name = architecture_in_description(measurement->facts.items[i].text);
        if (name != NULL)
            return name;
    }
    return CGPROF_ARCHITECTURE_X86_64;
}

void measurement_add_warning(Measurement *measurement, const char *text)
{
    char *fact = memory_printf(WARNING_KEY "%s", text);
    measurement_add_fact(measurement, FACT_REMARK, fact);
    free(fact);
}

const char *measurement_find_warning(const Measurement *measurement, const char *start)
{
    for (size_t i = 0; i < measurement->facts.count; i++) {
        const char *text = measurement->facts.items[i].text;
        if (text_starts_with(text, WARNING_KEY) &&
            text_starts_with(text + strlen(WARNING_KEY), start))
            return text + strlen(WARNING_KEY);
    }
    return NULL;
}

const char *measurement_doubt(const Measurement *measurement, const char *quantity)
{
    static const char *const of_heap[] = {"Allocs", "AllocBytes", "Frees", "FreeBytes",
                                          PEAK_QUANTITY};
    for (size_t i = 0; i < COUNT_OF(of_heap); i++)
        if (strcmp(quantity, of_heap[i]) == 0)
            return measurement_find_warning(measurement, CGPROF_WARNING_UNSEEN_HEAP);
    return NULL;
}

int measurement_add_quantity(Measurement *measurement, const char *name)
{
    if (measurement->quantities.strings.count == MAX_QUANTITIES)
        return measurement_find_quantity(measurement, name);
    return (int)interner_add_text(&measurement->quantities, name).index;
}

int measurement_find_quantity(const Measurement *measurement, const char *name)
{
    StringId id;
    return interner_find(&measurement->quantities, name, &id) ? (int)id.index : -1;
}

Cost *measurement_add_function(Measurement *measurement, const char *name)
{
    const StringId id = interner_add_text(&measurement->names, name);
    return table_add_values(&measurement->functions, &id);
}

const Cost *measurement_find_function(const Measurement *measurement, const char *name)
{
    StringId id;
    return interner_find(&measurement->names, name, &id)
               ? table_values(&measurement->functions, id.index)
               : NULL;
}

Measurement *baseline_find(const Baseline *baseline, const char *name)
{
    for (size_t i = 0; i < baseline->count; i++)
        if (strcmp(baseline->items[i].name, name) == 0)
            return &baseline->items[i];
    return NULL;
}

const char *baseline_other_architecture(const Baseline *baseline)
{
    for (size_t i = 0; i < baseline->count; i++) {
        const char *name = measurement_architecture(&baseline->items[i]);
        if (strcmp(name, architecture_of_host()) != 0)
            return name;
    }
    return NULL;
}

void baseline_free(Baseline *baseline)
{
    for (size_t i = 0; i < baseline->count; i++)
        measurement_free(&baseline->items[i]);
    free(baseline->items);
}
