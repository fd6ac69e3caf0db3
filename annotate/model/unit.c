#include "model/unit.h"

#include "model/limit.h"

#include <inttypes.h>

static NumberText with_fraction(const char *whole, Unit unit, Cost cost)
{
    NumberText number;
    int length = snprintf(number.text, sizeof number.text, "%s%.26s.%03d", cost < 0 ? "-" : "",
                          whole, (int)(cost_size(cost) % (uint64_t)unit_one(unit)));
    while (number.text[length - 1] == '0')
        length--;
    number.text[length - (number.text[length - 1] == '.')] = '\0';
    return number;
}

static Cost whole_part(Unit unit, Cost cost)
{
    return (Cost)(cost_size(cost) / (uint64_t)unit_one(unit));
}

NumberText unit_text(Unit unit, Cost cost)
{
    return with_fraction(text_count(whole_part(unit, cost)).text, unit, cost);
}

NumberText unit_digits(Unit unit, Cost cost)
{
    NumberText whole;
    snprintf(whole.text, sizeof whole.text, "%" PRId64, whole_part(unit, cost));
    return with_fraction(whole.text, unit, cost);
}

const char *unit_suffix(Unit unit, const char *quantity)
{
    return unit == UNIT_PER_ITERATION && strcmp(quantity, PEAK_QUANTITY) != 0 ? " per iteration"
                                                                              : "";
}
