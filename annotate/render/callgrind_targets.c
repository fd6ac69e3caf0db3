/* The addresses that calls go to. A Call has only its target's line, so the address is taken to be
 * the callee's lowest on that line, or else its lowest of all. */
#include "render/callgrind_writer.h"

#define ANY_LINE UINT32_MAX

typedef struct {
    FunctionId function;
    uint32_t line;
} Target;

/* For inlined code, the line of the enclosing function, as a call names it. */
static uint32_t outermost_line(const Profile *profile, const Site *site)
{
    uint32_t line = site->line;
    for (uint32_t number = profile_scope(profile, site->scope)->inlined; number != 0;) {
        const InlinedCopy *copy = table_key(&profile->copies, number - 1);
        line = copy->call_line;
        number = copy->parent;
    }
    return line;
}

static void offer_address(const Table *targets, Target target, uint64_t address)
{
    const uint32_t row = table_find(targets, &target);
    if (row == TABLE_NO_ROW || address == 0)
        return;
    int64_t *lowest = table_values(targets, row);
    if (*lowest == 0 || address < (uint64_t)*lowest)
        *lowest = (int64_t)address;
}

Table callgrind_find_targets(const Profile *profile)
{
    Table targets = table_make(sizeof(Target), 1);
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        table_add(&targets, &(Target){call->callee, call->callee_line});
        table_add(&targets, &(Target){call->callee, ANY_LINE});
    }
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        offer_address(&targets, (Target){site->function, outermost_line(profile, site)},
                      site->address);
        offer_address(&targets, (Target){site->function, ANY_LINE}, site->address);
    }
    return targets;
}

static uint64_t address_of(const Table *targets, Target target)
{
    return (uint64_t)*table_values(targets, table_find(targets, &target));
}

uint64_t callgrind_target_address(const Table *targets, const Call *call)
{
    const uint64_t on_line = address_of(targets, (Target){call->callee, call->callee_line});
    return on_line != 0 ? on_line : address_of(targets, (Target){call->callee, ANY_LINE});
}
