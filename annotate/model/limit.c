/* Parses limits, and works out what they allow. */
#include "model/limit.h"

#include "cgprof_glob.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    PERCENT_DIGITS = 6,
    PERCENT_WHOLE = 100000000
};

/* What a measurement can hold. Knowing them here finds a misspelling before anything has run. */
#define QUANTITIES                                                                                 \
    "Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Allocs AllocBytes Frees FreeBytes Bc Bcm Bi Bim "      \
    "sysCount sysTime sysCpuTime Cycles StallFront StallBranch StallMem StallCore Mispredicts "    \
    "L1miss LLmiss EstCycles " PEAK_QUANTITY

static const char *keep_trimmed(Interner *strings, const char *start, const char *end)
{
    while (start < end && isblank((unsigned char)*start))
        start++;
    while (end > start && isblank((unsigned char)end[-1]))
        end--;
    return interner_text(strings, interner_add(strings, start, (size_t)(end - start)));
}

static bool is_quantity(const char *glob)
{
    char *names = memory_printf("%s", QUANTITIES);
    bool found = false;
    for (char *rest = names; rest != NULL && !found;)
        found = cgprof_glob_matches(glob, strsep(&rest, " "));
    free(names);
    return found;
}

bool quantity_follows_layout(const char *quantity)
{
    static const char *const globs[] = {"[ID][1L]m[rw]", "B[ci]m", "L[1L]miss",
                                        "*Cycles",       "Stall*", "Mispredicts"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(globs); i++)
        found |= cgprof_glob_matches(globs[i], quantity);
    return found;
}

static bool append_digit(Cost *amount, int digit)
{
    return !__builtin_mul_overflow(*amount, 10, amount) &&
           !__builtin_add_overflow(*amount, digit, amount);
}

static bool parse_bound(Limit *limit)
{
    const char *next = limit->bound;
    limit->kind = *next == '+' ? BOUND_GROWTH : BOUND_CEILING;
    next += *next == '+';
    int digits = 0, decimals = -1;
    for (; isdigit((unsigned char)*next) || (*next == '.' && decimals < 0); next++) {
        if (*next != '.' && !append_digit(&limit->amount, *next - '0'))
            return false;
        digits += *next != '.';
        decimals += *next == '.' || decimals >= 0;
    }
    if (digits == 0 || strcmp(next + strspn(next, " "), "%") != 0)
        return digits > 0 && *next == '\0' && decimals < 0;
    limit->kind = BOUND_PERCENT;
    for (int place = decimals < 0 ? 0 : decimals; place < PERCENT_DIGITS; place++)
        if (!append_digit(&limit->amount, 0))
            return false;
    return decimals <= PERCENT_DIGITS;
}

bool limit_parse(const char *text, Interner *strings, Limit *limit, Error *error)
{
    const char *equals = strrchr(text, '='); /* the last, because of operator= */
    if (equals == NULL)
        return FAIL(error, "'%s' is not a limit such as Ir=1%%, Allocs=+2 or Ir:parse=50000", text);
    const char *colon = memchr(text, ':', (size_t)(equals - text));
    *limit = (Limit){.quantity = keep_trimmed(strings, text, colon != NULL ? colon : equals),
                     .function = colon != NULL ? keep_trimmed(strings, colon + 1, equals) : NULL,
                     .bound = keep_trimmed(strings, equals + 1, strchr(equals, '\0'))};
    if (!is_quantity(limit->quantity))
        return FAIL(error, "there is no event '%s'. The events are: " QUANTITIES, limit->quantity);
    if (limit->function != NULL && *limit->function == '\0')
        return FAIL(error, "the limit '%s' names no function after its colon", text);
    if (limit->function != NULL && strcmp(limit->quantity, PEAK_QUANTITY) == 0)
        return FAIL(error, PEAK_QUANTITY " is of the whole run, so its limit takes no function");
    return parse_bound(limit) ||
           FAIL(error, "'%s' is not a percentage (1.5%%), a growth (+100) or a count (50000)",
                limit->bound);
}

Cost limit_allowance(const Limit *limit, Unit unit, Cost baseline)
{
    const WideCost amount = (WideCost)limit->amount * unit_one(unit);
    const WideCost allowance = limit->kind == BOUND_CEILING ? amount
                               : limit->kind == BOUND_GROWTH
                                   ? baseline + amount
                                   : baseline + (WideCost)baseline * limit->amount / PERCENT_WHOLE;
    return allowance > INT64_MAX ? INT64_MAX : (Cost)allowance;
}
