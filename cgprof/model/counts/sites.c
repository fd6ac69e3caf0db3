#include "model/counts/sites.h"

#include "base/memory.h"
#include "cgprof_format.h"
#include "model/counts/contexts.h"
#include "options/options.h"

static VgHashTable *sites, *edges, *jumps;
static Site *origins[ORIGIN_COUNT];
static Edge no_edge = {.target = ~(Addr)0};

static Word sites_differ(const void *a, const void *b)
{
    return ((const Site *)a)->function != ((const Site *)b)->function;
}

static Site *intern_site(const Site *wanted)
{
    if (sites == NULL) {
        sites = VG_(HT_construct)("cgprof.sites");
        edges = VG_(HT_construct)("cgprof.edges");
        jumps = VG_(HT_construct)("cgprof.jumps");
    }
    Site *site = VG_(HT_gen_lookup)(sites, wanted, sites_differ);
    if (site == NULL) {
        site = memory_permanent_lines(sizeof *site);
        *site = *wanted;
        site->last_edge = &no_edge;
        site->next = site->function->sites;
        site->function->sites = site;
        VG_(HT_add_node)(sites, site);
    }
    return site;
}

Site *site_ending(const Block *block)
{
    const Instruction *last = &block_instructions(block)[block->instruction_count - 1];
    const Addr address = block_end(block) - last->length;
    return intern_site(&(Site){.node.key = address,
                               .function = block->function,
                               .offset = address - block->bias,
                               .end = address + last->length,
                               .source = last->source});
}

Site *site_of_origin(Origin origin)
{
    static const HChar *const names[ORIGIN_COUNT] = {CGPROF_ORIGIN_THREAD, CGPROF_ORIGIN_SIGNAL,
                                                     CGPROF_ORIGIN_COROUTINE};
    if (origins[origin] == NULL)
        origins[origin] = intern_site(&(Site){.function = function_stand_in(names[origin])});
    return origins[origin];
}

/* What follows the namespaces and classes of a name. */
static const HChar *unqualified(const HChar *name)
{
    const HChar *last = name;
    for (UInt depth = 0; *name != '\0'; name++) {
        depth += *name == '<' || *name == '(';
        depth -= (*name == '>' || *name == ')') && depth > 0;
        if (depth == 0 && name[0] == ':' && name[1] == ':' && name[2] != '<')
            last = name + 2;
    }
    return last;
}

/* An inlined wrapper also goes by its bare name, as debuggers and Valgrind's own tools show it. */
static Bool is_inlined_wrapper(const Name *inlined)
{
    return inlined != NULL &&
           (patterns_match_function(inlined->text, RULE_ALLOC_FN).rules |
            patterns_match_function(unqualified(inlined->text), RULE_ALLOC_FN).rules) != 0;
}

Site *site_outside_inlined_wrappers(Site *site)
{
    if (site->outside_wrappers != NULL)
        return site->outside_wrappers;
    SourceId id = site->source;
    while (is_inlined_wrapper(source_get(id)->inlined))
        id = source_get(id)->call;
    if (id == site->source)
        return site->outside_wrappers = site;
    Site *outside = memory_permanent_lines(sizeof *outside);
    *outside = (Site){.function = site->function,
                      .offset = site->offset,
                      .end = site->end,
                      .source = id,
                      .next = site->next};
    site->next = outside;
    return site->outside_wrappers = outside;
}

static Word edges_differ(const void *a, const void *b)
{
    const Edge *x = a, *y = b;
    return x->site != y->site || x->target != y->target;
}

static Bool starts_function(const Site *site)
{
    return site->is_call || site_is_origin(site);
}

/* An object that is loaded again brings back the edges into it. */
static Edge *unloaded_edge(const Site *site, const Function *callee)
{
    for (Edge *edge = site->edges; edge != NULL; edge = edge->next) {
        if (edge->target == 0 && edge->callee == callee)
            return edge;
    }
    return NULL;
}

static Bool any_unloaded;

static Edge *new_edge(Site *site, Addr target)
{
    const Addr reached = site->calls_original ? target : VG_(redir_do_lookup)(target, NULL);
    const Extent extent = extent_at(reached, starts_function(site) ? NULL : site->function);
    Function *callee = extent.function;
    Edge *edge = any_unloaded ? unloaded_edge(site, callee) : NULL;
    if (edge == NULL) {
        edge = memory_permanent_lines(sizeof *edge);
        *edge = (Edge){.return_address = site->is_call ? site->end : 0,
                       .callee = callee,
                       .callee_id = callee->id,
                       .key = call_key(site->function, site->source, callee->id),
                       .slot = slots_take_hot(1 + CLOCK_COUNT),
                       .site = site,
                       .next = site->edges};
        site->edges = edge;
        callee->edge_count++;
    }
    edge->target = target;
    edge->is_to_entry = extent_starts_at(&extent, reached);
    return edge;
}

Edge *site_edge(Site *site, Addr target)
{
    const Edge wanted = {.node.key = hash_mix((UWord)site, target), .site = site, .target = target};
    Edge *edge = VG_(HT_gen_lookup)(edges, &wanted, edges_differ);
    if (edge == NULL) {
        edge = new_edge(site, target);
        edge->node.key = wanted.node.key;
        VG_(HT_add_node)(edges, edge);
    }
    return site->last_edge = edge;
}

static Word jumps_differ(const void *a, const void *b)
{
    const Jump *x = a, *y = b;
    return x->site != y->site || x->target != y->target;
}

Jump *site_jump(Site *site, Addr target, Bool is_conditional)
{
    const Jump wanted = {.node.key = hash_mix((UWord)site, target), .site = site, .target = target};
    Jump *jump = VG_(HT_gen_lookup)(jumps, &wanted, jumps_differ);
    if (jump != NULL)
        return jump;
    const Extent extent = extent_at(target, site->function);
    jump = memory_permanent(sizeof *jump);
    *jump = wanted;
    jump->target_offset = target - extent.bias;
    jump->target_function = extent.function;
    jump->target_source = source_at(mapping_at(target), target);
    jump->slot = slots_take_hot(2);
    jump->is_conditional = is_conditional;
    jump->next = site->jumps;
    site->jumps = jump;
    VG_(HT_add_node)(jumps, jump);
    return jump;
}

void edges_forget_targets(Range range)
{
    VG_(HT_ResetIter)(edges);
    for (Edge *edge; (edge = VG_(HT_Next)(edges)) != NULL;) {
        if (range_holds(range, edge->target)) {
            VG_(HT_remove_at_Iter)(edges);
            edge->target = 0;
            edge->from = NULL;
            edge->site->last_edge = &no_edge;
            any_unloaded = True;
        }
    }
}

void edges_forget_moved_contexts(void)
{
    static UInt generation = 1;
    if (generation == contexts_generation())
        return;
    generation = contexts_generation();
    VG_(HT_ResetIter)(edges);
    for (Edge *edge; (edge = VG_(HT_Next)(edges)) != NULL;)
        edge->from = NULL;
}
