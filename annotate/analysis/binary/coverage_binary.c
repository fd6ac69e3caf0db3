/* Lays a profile's counts over all the functions, lines and branches of one binary. */
#include "analysis/binary/coverage.h"
#include "analysis/binary/executions.h"
#include "analysis/binary/stub_calls.h"
#include "analysis/names/spellings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    Coverage *coverage;
    const Profile *profile;
    const Binary *binary;
    const Executions *executions;
    const bool *scopes;
    size_t *owners; /* for each symbol, the index of its covered function plus one, or 0 */
    Table paths;    /* the address of a path -> the StringId of its plain form plus one */
} Overlay;

/* A line in one copy of a function. */
typedef struct {
    const BinaryScope *scope;
    const char *file;
    uint64_t line;
    CoveredFunction *function;
} LineCopy;

/* One header can be reached by many paths, such as a/../b.h. */
static SourceLine place_of(Overlay *overlay, const char *file, uint32_t line)
{
    Interner *names = &overlay->coverage->names;
    int64_t *known = table_add_values(&overlay->paths, (const void *)&file);
    if (*known == 0) {
        char *real = *file == '/' ? realpath(file, NULL) : NULL;
        const char *path = real != NULL ? real : file;
        *known = interner_add_text(names, path).index + 1;
        free(real);
    }
    return (SourceLine){interner_text(names, (StringId){(uint32_t)*known - 1}), line};
}

static CoveredFunction *owner_of(const Overlay *overlay, uint64_t address)
{
    const BinaryFunction *symbol = binary_function_at(overlay->binary, address);
    const size_t owner = symbol ? overlay->owners[symbol - overlay->binary->functions.items] : 0;
    return owner != 0 ? &overlay->coverage->functions.items[owner - 1] : NULL;
}

/* Gives its owner, which is 0 if it has no source. */
static size_t add_function(Overlay *overlay, const BinaryFunction *symbol, const char *name)
{
    const BinaryScope *scope = binary_outer_scope_at(overlay->binary, symbol->address);
    const BinaryLine *line = binary_line_at(overlay->binary, symbol->address);
    CoveredFunction function = {
        .name = interner_keep(&overlay->coverage->names, name != NULL ? name : symbol->name),
        .symbol = interner_keep(&overlay->coverage->names, symbol->name),
        .object = interner_keep(&overlay->coverage->names, overlay->binary->path),
        .address = symbol->address};
    if (scope != NULL && scope->file != NULL && scope->first_line != 0)
        function.place = place_of(overlay, scope->file, scope->first_line);
    else if (line != NULL && line->line != 0)
        function.place = place_of(overlay, line->file, line->line);
    else
        return 0;
    ARRAY_PUSH(overlay->coverage->functions, function);
    return overlay->coverage->functions.count;
}

/* A second pass adds the .cold parts, each to the function that has the same DWARF scope. */
static void add_functions(Overlay *overlay, const BinaryOutline *outline)
{
    Table by_scope = table_make(sizeof(BinaryScope *), 1);
    for (int cold = 0; cold <= 1; cold++) {
        for (size_t i = 0; i < overlay->binary->functions.count; i++) {
            const BinaryFunction *symbol = &overlay->binary->functions.items[i];
            if (name_is_cold_part(symbol->name) != (cold == 1))
                continue;
            const BinaryScope *scope = binary_outer_scope_at(overlay->binary, symbol->address);
            int64_t *owner = table_add_values(&by_scope, (const void *)&scope);
            if (!cold || scope == NULL || *owner == 0)
                *owner = (int64_t)add_function(overlay, symbol, outline->names[i]);
            overlay->owners[i] = (size_t)*owner;
        }
    }
    table_free(&by_scope);
}

/* Inlined code holds stray lines of its callers. A line belongs to the function of the inline stack
 * that starts nearest above it. */
static const BinaryScope *scope_of_line(const Binary *binary, const BinaryLine *line)
{
    const BinaryScope *best = NULL;
    for (const BinaryScope *scope = binary_scope_at(binary, line->address); scope != NULL;
         scope = scope->caller)
        if (scope->file != NULL && scope->first_line <= line->line &&
            (best == NULL || scope->first_line > best->first_line) &&
            strcmp(scope->file, line->file) == 0)
            best = scope;
    return best;
}

/* `copies` maps each LineCopy to its count. */
static void mark_inlined(Overlay *overlay, const Table *copies)
{
    Coverage *coverage = overlay->coverage;
    Table ran = table_make(sizeof(const char *[2]), 0); /* a file and a symbol */
    for (uint32_t row = 0; row < copies->count; row++) {
        const LineCopy *copy = table_key(copies, row);
        if (copy->scope != NULL && copy->scope->caller != NULL && *table_values(copies, row) > 0)
            table_add(&ran, (const char *[]){copy->file,
                                             interner_keep(&coverage->names, copy->scope->name)});
    }
    for (size_t i = 0; i < coverage->functions.count; i++) {
        CoveredFunction *function = &coverage->functions.items[i];
        function->ran_inlined |=
            table_find(&ran, (const char *[]){function->place.file, function->symbol}) !=
            TABLE_NO_ROW;
    }
    table_free(&ran);
}

static void add_lines(Overlay *overlay)
{
    Table copies = table_make(sizeof(LineCopy), 1);
    for (size_t i = 0; i < overlay->binary->lines.count; i++) {
        const BinaryLine *line = &overlay->binary->lines.items[i];
        CoveredFunction *function = owner_of(overlay, line->address);
        if (function == NULL || line->line == 0 || line->address >= line->end)
            continue;
        const LineCopy copy = {scope_of_line(overlay->binary, line),
                               place_of(overlay, line->file, 0).file, line->line, function};
        const Cost count = executions_most(overlay->executions, line->address, line->end);
        Cost *most = table_add_values(&copies, &copy);
        *most = MAX(*most, count);
    }
    for (uint32_t row = 0; row < copies.count; row++) {
        const LineCopy *copy = table_key(&copies, row);
        const CoveredLine line = {{copy->file, (uint32_t)copy->line}, *table_values(&copies, row)};
        ARRAY_PUSH(copy->function->lines, line);
    }
    mark_inlined(overlay, &copies);
    table_free(&copies);
}

static bool is_in_binary(const Overlay *overlay, const Site *site)
{
    const Function *function = profile_function(overlay->profile, site->function);
    return overlay->executions->objects[function->object.index];
}

/* Where Valgrind could decide a branch from the constants before it, the profile has a plain jump,
 * or no row at all. */
static bool add_branches(Overlay *overlay, const BinaryOutline *outline)
{
    bool fits = true;
    const Table *jumps = &overlay->profile->jumps;
    Table sums = table_make(sizeof(uint64_t), JUMP_VALUES);
    for (uint32_t row = 0; row < jumps->count; row++) {
        const Jump *jump = table_key(jumps, row);
        if (overlay->scopes[jump->site.scope.index] && is_in_binary(overlay, &jump->site))
            fits &= costs_add_row(&sums, &jump->site.address, table_values(jumps, row));
    }
    for (size_t i = 0; i < outline->branches.count; i++) {
        const uint64_t address = outline->branches.items[i];
        const BinaryLine *line = binary_line_at(overlay->binary, address);
        CoveredFunction *function = owner_of(overlay, address);
        if (function == NULL || line == NULL || line->line == 0)
            continue;
        const Cost *counts = table_add_values(&sums, &address);
        const Cost executed =
            MAX(counts[JUMP_EXECUTED], executions_at(overlay->executions, address));
        const CoveredBranch branch = {place_of(overlay, line->file, line->line), address,
                                      overlay->coverage->binary_count, counts[JUMP_TAKEN],
                                      executed};
        ARRAY_PUSH(function->branches, branch);
    }
    table_free(&sums);
    return fits;
}

/* By FunctionId, an address in each of the binary's functions that ran. The caller frees it. */
static uint64_t *locate_functions(const Overlay *overlay)
{
    const Profile *profile = overlay->profile;
    uint64_t *addresses = memory_zeroed(profile->functions.count + 1, sizeof *addresses);
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (addresses[site->function.index] == 0 && is_in_binary(overlay, site) &&
            !name_is_cold_part(profile_function_name(profile, site->function)))
            addresses[site->function.index] = site->address;
    }
    return addresses;
}

static bool add_calls(Overlay *overlay)
{
    const Profile *profile = overlay->profile;
    uint64_t *addresses = locate_functions(overlay);
    Table calls;
    const bool fits = stub_calls_bypass(profile, overlay->binary->machine, overlay->scopes, &calls);
    for (uint32_t row = 0; row < calls.count; row++) {
        const Call *call = table_key(&calls, row);
        CoveredFunction *callee = owner_of(overlay, addresses[call->callee.index]);
        if (callee == NULL)
            continue;
        const CallSite site = {
            place_of(overlay, profile_text(profile, call->site.file), call->site.line),
            interner_keep(&overlay->coverage->names,
                          profile_function_name(profile, call->site.function)),
            *table_values(&calls, row)};
        ARRAY_PUSH(callee->call_sites, site);
    }
    table_free(&calls);
    free(addresses);
    return fits;
}

static bool add_all(Overlay overlay, const BinaryOutline *outline)
{
    overlay.owners = memory_zeroed(overlay.binary->functions.count + 1, sizeof *overlay.owners);
    overlay.paths = table_make(sizeof(const char *), 1);
    add_functions(&overlay, outline);
    add_lines(&overlay);
    const bool fits = add_calls(&overlay) && add_branches(&overlay, outline);
    overlay.coverage->binary_count++;
    table_free(&overlay.paths);
    free(overlay.owners);
    return fits;
}

/* The calls of a line are worked out through the stubs' own rows. */
static bool check_stubs(const Profile *profile, Error *error)
{
    return !profile_describes(profile, SKIPPED_STUBS_OPTION) ||
           FAIL(error, "a profile made with " SKIPPED_STUBS_OPTION " has no PLT stubs, which "
                       "coverage needs to follow calls. Record it with 'cgprof run --feedback'.");
}

bool coverage_add(Coverage *coverage, const Profile *profile, const Filter *filter,
                  const Binary *binary, const BinaryOutline *outline, Error *error)
{
    Executions executions;
    Selection selection = {0};
    const bool ok =
        executions_build(&executions, profile, filter, binary, error) &&
        check_stubs(profile, error) && filter_select(filter, profile, &selection, error) &&
        (add_all((Overlay){coverage, profile, binary, &executions, .scopes = selection.scopes},
                 outline) ||
         FAIL(error, COST_OVERFLOW_TEXT));
    selection_free(&selection);
    executions_free(&executions);
    return ok;
}
