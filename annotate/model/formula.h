/* Arithmetic over a profile's events, and the formulas that are built in. */
#ifndef ANNOTATE_MODEL_FORMULA_H
#define ANNOTATE_MODEL_FORMULA_H

#include "model/profile.h"

typedef struct {
    const char *name, *text, *meaning;
    bool percentage; /* the value is in percent */
    bool estimate;   /* it comes from a model, and has to be shown as such */
} BuiltInFormula;

/* Ends with a zeroed one. Of several with one name, the first whose events a profile has applies.
 */
extern const BuiltInFormula built_in_formulas[];

enum {
    MAX_FORMULA_STEPS = 128,
    MAX_FORMULA_NUMBERS = 32
};

/* In postfix order, with the formulas that it names expanded. A zeroed one has no steps. */
typedef struct {
    struct {
        char operation;  /* + - * /, or e for an event and n for a number */
        uint8_t operand; /* the index of that event or number */
    } steps[MAX_FORMULA_STEPS];
    double numbers[MAX_FORMULA_NUMBERS];
    uint8_t step_count, number_count;
    bool additive; /* the values of the parts add up to that of the whole */
    bool estimate;
    const char *text;               /* as defined; lives as long as the profile */
    const BuiltInFormula *built_in; /* or NULL */
} Formula;

/* Records "NAME=FORMULA" in the profile, in place of any earlier one of that name. Gives the name,
 * or NULL if the text has another form. A file's formula can end in ": description". */
const char *formula_define(Profile *profile, const char *definition);

/* Gives `to` the formulas of `from`. */
void formulas_copy(Profile *to, const Profile *from);

/* The profile's own copy of the name of a formula, usable or not, or NULL if there is none. */
const char *formula_name(const Profile *profile, const char *name);

/* Compiles the formula of that name. */
bool formula_compile(const Profile *profile, const char *name, Formula *formula, Error *error);

/* Multiplied by `scale`. Division by zero gives zero. */
long double formula_value(const Formula *formula, const Cost *costs, uint32_t scale);

#endif
