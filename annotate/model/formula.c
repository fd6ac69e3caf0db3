/* Compiles formulas by recursive descent, to a small fixed depth, and evaluates them. */
#include "model/formula.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define DELIMITERS BLANKS "+-*/()=:,"

enum {
    MAX_NESTING = 32
};

const BuiltInFormula built_in_formulas[] = {
    {"L1miss", "I1mr + D1mr + D1mw", "first-level cache misses", false, false},
    {"LLmiss", "ILmr + DLmr + DLmw", "last-level cache misses", false, false},
    {"I1rate", "100 * I1mr / Ir", "first-level instruction miss rate", true, false},
    {"D1rate", "100 * (D1mr + D1mw) / (Dr + Dw)", "first-level data miss rate", true, false},
    {"LLrate", "100 * LLmiss / (Ir + Dr + Dw)", "last-level miss rate", true, false},
    {"BranchRate", "100 * (Bcm + Bim) / (Bc + Bi)", "branch misprediction rate", true, false},
    {"EstCycles", "Ir + 10 * (L1miss + Bcm + Bim) + 100 * LLmiss", "estimated cycles", false, true},
    {"EstCycles", "Ir + 10 * L1miss + 100 * LLmiss", "estimated cycles", false, true},
    {"EstIPC", "Ir / EstCycles", "estimated instructions per cycle", false, true},
    {"IPC", "Ir / Cycles", "instructions per cycle", false, false},
    {0},
};

/* How a value depends on the events. */
typedef enum {
    SHAPE_CONSTANT,
    SHAPE_ADDITIVE,
    SHAPE_OTHER
} Shape;

typedef struct {
    const Profile *profile;
    Formula *formula;
    const char *next;
    unsigned nesting;
    Error *error;
} Parser;

const char *formula_define(Profile *profile, const char *definition)
{
    definition += strspn(definition, BLANKS);
    const size_t length = strcspn(definition, DELIMITERS);
    const char *text = definition + length + strspn(definition + length, BLANKS);
    if (length == 0 || isdigit((unsigned char)*definition) || *text != '=')
        return NULL;
    text += 1 + strspn(text + 1, BLANKS);
    const StringId name = profile_add_name(profile, definition, length);
    const StringId formula = profile_add_name(profile, text, strcspn(text, ":"));
    *table_add_values(&profile->formulas, &name) = formula.index;
    return profile_text(profile, name);
}

static const char *defined_text(const Profile *profile, const char *name)
{
    StringId id;
    const uint32_t row = interner_find(&profile->strings, name, &id)
                             ? table_find(&profile->formulas, &id)
                             : TABLE_NO_ROW;
    if (row == TABLE_NO_ROW)
        return NULL;
    return profile_text(profile, (StringId){(uint32_t)*table_values(&profile->formulas, row)});
}

void formulas_copy(Profile *to, const Profile *from)
{
    for (uint32_t row = 0; row < from->formulas.count; row++) {
        const char *name = profile_text(from, *(const StringId *)table_key(&from->formulas, row));
        char *definition = memory_printf("%s=%s", name, defined_text(from, name));
        formula_define(to, definition);
        free(definition);
    }
}

const char *formula_name(const Profile *profile, const char *name)
{
    StringId id;
    if (defined_text(profile, name) != NULL && interner_find(&profile->strings, name, &id))
        return profile_text(profile, id);
    const BuiltInFormula *entry = built_in_formulas;
    while (entry->name != NULL && strcmp(entry->name, name) != 0)
        entry++;
    return entry->name;
}

static bool emit(Parser *parser, char operation, size_t operand)
{
    Formula *formula = parser->formula;
    if (formula->step_count == MAX_FORMULA_STEPS)
        return FAIL(parser->error, "it has more than %d terms and operators", MAX_FORMULA_STEPS);
    formula->steps[formula->step_count].operation = operation;
    formula->steps[formula->step_count++].operand = (uint8_t)operand;
    return true;
}

static bool emit_number(Parser *parser, double number)
{
    Formula *formula = parser->formula;
    if (formula->number_count == MAX_FORMULA_NUMBERS)
        return FAIL(parser->error, "it has more than %d numbers", MAX_FORMULA_NUMBERS);
    formula->numbers[formula->number_count] = number;
    return emit(parser, 'n', formula->number_count++);
}

static char peek(Parser *parser)
{
    parser->next += strspn(parser->next, BLANKS);
    return *parser->next;
}

static bool expected(Parser *parser, const char *what)
{
    return peek(parser) == '\0' ? FAIL(parser->error, "expected %s at the end", what)
                                : FAIL(parser->error, "expected %s at '%s'", what, parser->next);
}

/* NOLINTBEGIN(misc-no-recursion): MAX_NESTING bounds it */
static bool parse_sum(Parser *parser, Shape *shape);

static bool parse_whole(Parser outer, const char *text, Shape *shape)
{
    outer.next = text;
    const bool ok =
        parse_sum(&outer, shape) && (peek(&outer) == '\0' || expected(&outer, "an operator"));
    outer.formula->text = text;
    return ok;
}

static bool parse_named(Parser *parser, const char *name, Shape *shape)
{
    const char *text = defined_text(parser->profile, name);
    if (text != NULL) {
        const bool ok = parse_whole(*parser, text, shape);
        parser->formula->built_in = NULL;
        return ok;
    }
    error_set(parser->error, "the profile has no event '%s'", name);
    const Formula before = *parser->formula;
    for (const BuiltInFormula *entry = built_in_formulas; entry->name != NULL; entry++) {
        if (strcmp(entry->name, name) != 0)
            continue;
        *parser->formula = before;
        if (parse_whole(*parser, entry->text, shape)) {
            parser->formula->estimate |= entry->estimate;
            parser->formula->built_in = entry;
            return true;
        }
    }
    return false;
}

static bool parse_name(Parser *parser, Shape *shape)
{
    const size_t length = strcspn(parser->next, DELIMITERS);
    if (length == 0)
        return expected(parser, "an event or a number");
    char *name = memory_printf("%.*s", (int)length, parser->next);
    parser->next += length;
    const size_t event = profile_find_event(parser->profile, name);
    *shape = SHAPE_ADDITIVE;
    const bool ok = event != NO_EVENT ? emit(parser, 'e', event) : parse_named(parser, name, shape);
    free(name);
    return ok;
}

static bool parse_factor(Parser *parser, Shape *shape)
{
    if (++parser->nesting > MAX_NESTING)
        return FAIL(parser->error, "it refers to itself, or nests more than %d deep", MAX_NESTING);
    bool ok = false;
    const char first = peek(parser);
    if (first == '(') {
        parser->next++;
        ok = parse_sum(parser, shape) && (peek(parser) == ')' || expected(parser, "')'"));
        parser->next += ok;
    } else if (first == '-') {
        parser->next++;
        ok = emit_number(parser, -1) && parse_factor(parser, shape) && emit(parser, '*', 0);
    } else if (isdigit((unsigned char)first) ||
               (first == '.' && isdigit((unsigned char)parser->next[1]))) {
        char *end = NULL;
        ok = emit_number(parser, strtod(parser->next, &end));
        parser->next = end;
        *shape = SHAPE_CONSTANT;
    } else {
        ok = parse_name(parser, shape);
    }
    parser->nesting--;
    return ok;
}

/* Callgrind's format also writes a product as "10 Ir". */
static bool parse_product(Parser *parser, Shape *shape)
{
    if (!parse_factor(parser, shape))
        return false;
    for (;;) {
        const bool implied = *shape == SHAPE_CONSTANT && isalpha((unsigned char)peek(parser));
        const bool divides = peek(parser) == '/';
        if (!implied && !divides && peek(parser) != '*')
            return true;
        parser->next += !implied;
        Shape right = SHAPE_OTHER;
        if (!parse_factor(parser, &right) || !emit(parser, divides ? '/' : '*', 0))
            return false;
        if (right != SHAPE_CONSTANT)
            *shape = *shape == SHAPE_CONSTANT && !divides ? right : SHAPE_OTHER;
    }
}

static bool parse_sum(Parser *parser, Shape *shape)
{
    if (!parse_product(parser, shape))
        return false;
    while (peek(parser) == '+' || peek(parser) == '-') {
        const char operation = *parser->next++;
        Shape right = SHAPE_OTHER;
        if (!parse_product(parser, &right) || !emit(parser, operation, 0))
            return false;
        if (right != *shape)
            *shape = SHAPE_OTHER;
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

bool formula_compile(const Profile *profile, const char *name, Formula *formula, Error *error)
{
    *formula = (Formula){0};
    Shape shape = SHAPE_OTHER;
    const bool ok = parse_named(&(Parser){profile, formula, "", 0, error}, name, &shape);
    formula->additive = shape == SHAPE_ADDITIVE;
    if (!ok)
        error_prefix(error, "cannot work out %s", name);
    return ok;
}

static long double apply(char operation, long double left, long double right)
{
    switch (operation) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    default:
        return right != 0 ? left / right : 0;
    }
}

long double formula_value(const Formula *formula, const Cost *costs, uint32_t scale)
{
    long double stack[MAX_FORMULA_STEPS], top = 0;
    size_t depth = 0;
    for (size_t i = 0; i < formula->step_count; i++) {
        const char operation = formula->steps[i].operation;
        const uint8_t operand = formula->steps[i].operand;
        if (operation == 'e' || operation == 'n') {
            stack[depth++] = top;
            top = operation == 'e' ? (long double)costs[operand] : formula->numbers[operand];
        } else if (depth > 0) {
            top = apply(operation, stack[--depth], top);
        }
    }
    /* Hosts differ in the width of a long double. Its last bits must not decide which way a value
     * such as 1 / 3 * 1.5 is rounded, so they go wherever a double has room for the halves. */
    const long double value = top * scale, room = 0x1p52L;
    return -room < value && value < room ? (double)value : value;
}
