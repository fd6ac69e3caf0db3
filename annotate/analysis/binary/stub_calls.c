/* A stub has no symbol, and jumps on at once. With lazy binding its first call takes a detour
 * through the dynamic linker, so a stub that was used only once has no known target. */
#include "analysis/binary/stub_calls.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t last_address; /* of its code that ran */
    Cost calls, from_linker;
    Cost direct;     /* of a stub: its jumps to the target */
    uint32_t target; /* of a stub: a FunctionId plus one */
    bool bypassed;
} Facts;

/* A stripped loader names only what it exports. */
bool stub_calls_is_binder(const Profile *profile, FunctionId id)
{
    const char *name = profile_function_name(profile, id);
    const char *object = profile_text(profile, profile_function(profile, id)->object);
    return strstr(name, "_dl_runtime_resolve") != NULL ||
           (text_starts_with(name, "0x") && text_starts_with(text_base_name(object), "ld-linux"));
}

/* A function without a symbol is named by its address. */
static bool is_jump_of_stub(const Profile *profile, const Machine *machine, const Call *call,
                            const Facts *caller)
{
    const char *name = profile_function_name(profile, call->site.function);
    if (!text_starts_with(name, "0x") ||
        text_starts_with(profile_function_name(profile, call->callee), "0x"))
        return false;
    const uint64_t offset = call->site.address - strtoull(name, NULL, 16);
    return machine->is_stub_jump(offset, call->site.address == caller->last_address);
}

static bool learn_facts(const Profile *profile, const Machine *machine, const bool *scopes,
                        Facts *facts)
{
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (site->address > facts[site->function.index].last_address)
            facts[site->function.index].last_address = site->address;
    }
    bool fits = true;
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        const Cost *count = &table_values(&profile->calls, row)[CALL_COUNT];
        Facts *caller = &facts[call->site.function.index], *callee = &facts[call->callee.index];
        if (!scopes[call->site.scope.index])
            continue;
        fits &= costs_add(&callee->calls, count, 1);
        if (stub_calls_is_binder(profile, call->site.function))
            fits &= costs_add(&callee->from_linker, count, 1);
        if (caller->target == 0 && is_jump_of_stub(profile, machine, call, caller))
            caller->target = call->callee.index + 1;
        if (caller->target == call->callee.index + 1)
            fits &= costs_add(&caller->direct, count, 1);
    }
    return fits;
}

/* Only where the calls that the stub did not pass on directly can be taken from the linker's. */
static void choose_stubs(Facts *facts, uint32_t count)
{
    for (Facts *stub = facts; stub < facts + count; stub++) {
        const Cost detours = stub->calls - stub->direct;
        if (stub->target == 0 || detours < 0 || detours > facts[stub->target - 1].from_linker)
            continue;
        facts[stub->target - 1].from_linker -= detours;
        stub->bypassed = true;
    }
}

static bool copy_calls(const Profile *profile, const bool *scopes, Facts *facts, Table *calls)
{
    bool fits = true;
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        Call call = *(const Call *)table_key(&profile->calls, row);
        Cost count = table_values(&profile->calls, row)[CALL_COUNT];
        const Facts *caller = &facts[call.site.function.index];
        Facts *callee = &facts[call.callee.index];
        if (!scopes[call.site.scope.index] ||
            (caller->bypassed && caller->target == call.callee.index + 1))
            continue;
        if (stub_calls_is_binder(profile, call.site.function)) {
            count = count < callee->from_linker ? count : callee->from_linker;
            callee->from_linker -= count;
        }
        if (callee->bypassed)
            call = (Call){call.site, .callee = {callee->target - 1}};
        if (count > 0)
            fits &= costs_add(table_add_values(calls, &call), &count, 1);
    }
    return fits;
}

bool stub_calls_bypass(const Profile *profile, const Machine *machine, const bool *scopes,
                       Table *calls)
{
    *calls = table_make(sizeof(Call), 1);
    Facts *facts = memory_zeroed(profile->functions.count + 1, sizeof *facts);
    bool fits = learn_facts(profile, machine, scopes, facts);
    if (fits) {
        choose_stubs(facts, profile->functions.count);
        fits = copy_calls(profile, scopes, facts, calls);
    }
    free(facts);
    return fits;
}
