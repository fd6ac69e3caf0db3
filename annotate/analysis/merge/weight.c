/* Fixed-point arithmetic in 128 bits. */
#include "analysis/merge/weight.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    DECIMALS = 18
};

bool weight_parse(const char *text, Exact *weight, Error *error)
{
    static const char digits[] = "0123456789";
    const size_t whole = strspn(text, digits);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t decimals = strspn(fraction, digits);
    if (fraction[decimals] != '\0' || strpbrk(text, digits + 1) == NULL)
        return FAIL(error, "'%s' is not a number above 0, such as 100 or 0.25", text);
    if (whole > DECIMALS || decimals > DECIMALS)
        return FAIL(error, "'%s' has more than %d digits before or after the point", text,
                    DECIMALS);
    *weight = 0;
    for (size_t i = 0; i < whole; i++)
        *weight = *weight * 10 + (text[i] - '0');
    for (size_t i = 0; i < DECIMALS; i++)
        *weight = *weight * 10 + (i < decimals ? fraction[i] - '0' : 0);
    return true;
}

WeightText weight_text(Exact weight)
{
    WeightText result;
    int end = snprintf(result.text, sizeof result.text, "%" PRId64 ".%0*" PRId64,
                       (Cost)(weight / EXACT_ONE), DECIMALS, (Cost)(weight % EXACT_ONE));
    while (result.text[end - 1] == '0')
        end--;
    result.text[end - (result.text[end - 1] == '.')] = '\0';
    return result;
}

bool weight_scale(Exact *weight, Cost to, Cost from)
{
    Exact scaled = (*weight % from * to + from / 2) / from;
    if (!exact_add(&scaled, to, *weight / from))
        return false;
    *weight = scaled;
    return true;
}

bool exact_add(Exact *sum, Cost count, Exact weight)
{
    Exact product = 0;
    return !__builtin_mul_overflow(weight, (Exact)count, &product) &&
           !__builtin_add_overflow(*sum, product, sum) && *sum <= EXACT_MAX && *sum >= -EXACT_MAX;
}

Cost exact_round(Exact value, Exact *carry)
{
    if (value == 0)
        return 0;
    const Exact raised = value + *carry + EXACT_ONE / 2;
    const Exact count = raised / EXACT_ONE - (raised % EXACT_ONE < 0);
    *carry += value - count * EXACT_ONE;
    assert(*carry >= -EXACT_ONE / 2 && *carry < EXACT_ONE / 2);
    return (Cost)count;
}
