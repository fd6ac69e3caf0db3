#include "output/trees.h"

#include "base/memory.h"
#include "cgprof_format.h"
#include "options/options.h"
#include "output/data_records.h"
#include "output/file.h"
#include "output/heap_records.h"
#include "output/lines.h"
#include "runtime/process/threads.h"

enum {
    MAX_WRITTEN_CONTEXTS = 100000
};

/* Links only the nodes that have some cost or a node that other records need in their subtree. */
typedef struct {
    ContextId first_child, next_sibling;
} Links;

static Bool has_cost(const Context *node)
{
    for (UInt event = 0; event < events.end; event++) {
        if (node->cost[event] != 0)
            return True;
    }
    return False;
}

static Bool is_wanted(const Tree *tree, UInt thread)
{
    return thread == 0 || tree->thread == thread;
}

static Links *link_nodes(UInt thread)
{
    Links *links = memory_new(contexts_end() * sizeof *links);
    Bool *is_needed = memory_new(contexts_end());
    if (options.data)
        data_records_prepare(thread, is_needed);
    const Bool as_changes = heap_records_base(thread) != 0;
    for (HeapSiteId id = 1; id < heap_sites_end(); id++) {
        const HeapSite *site = heap_site_get(id);
        if (heap_records_include(site, thread, as_changes)) {
            is_needed[site->context] = True;
            lines_define_function(site->site->function);
            lines_define(site->site->function, site->site->source);
        }
    }
    for (ContextId id = contexts_end() - 1; id > 0; id--) {
        const Context *node = context_get(id);
        if (node->parent == 0 || !is_wanted(tree_get(node->tree), thread) ||
            (links[id].first_child == 0 && !is_needed[id] && !has_cost(node)))
            continue;
        links[id].next_sibling = links[node->parent].first_child;
        links[node->parent].first_child = id;
        if (node->function != 0)
            lines_define_function(function_get(node->function));
        lines_define(call_site_of(node->key).caller, call_site_of(node->key).source);
    }
    VG_(free)(is_needed);
    return links;
}

/* ordinals[0] counts the nodes written so far. */
static void write_tree(const Tree *tree, const Links *links, UInt *ordinals)
{
    file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_TREE " %u %u\n", tree->thread, tree->region);
    UInt depth = 1;
    for (ContextId id = links[tree->root].first_child; id != tree->root;) {
        const Context *node = context_get(id);
        lines_write_from(call_site_of(node->key).caller, call_site_of(node->key).source);
        file_text(CGPROF_RECORD_PREFIX CGPROF_RECORD_CONTEXT " ");
        file_number(depth);
        file_character(' ');
        file_number(node->function);
        file_costs(node->cost);
        ordinals[id] = ++ordinals[0];
        if (links[id].first_child != 0) {
            id = links[id].first_child;
            depth++;
            continue;
        }
        for (; id != tree->root && links[id].next_sibling == 0; depth--)
            id = context_get(id)->parent;
        if (id != tree->root)
            id = links[id].next_sibling;
    }
}

static void write_thread_names(UInt thread)
{
    Bool *is_named = memory_new(threads_end());
    for (UInt i = 0; i < trees_end(); i++) {
        const UInt number = tree_get(i)->thread;
        if (number == 0 || is_named[number] || !is_wanted(tree_get(i), thread))
            continue;
        is_named[number] = True;
        file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_THREAD " %u ", number);
        file_name(thread_get(number)->name->text);
        file_character('\n');
    }
    VG_(free)(is_named);
}

void trees_prune(void)
{
    contexts_prune(MAX_WRITTEN_CONTEXTS);
}

void trees_write(UInt thread)
{
    file_character('\n');
    write_thread_names(thread);
    Links *links = link_nodes(thread);
    UInt *ordinals = memory_new(contexts_end() * sizeof *ordinals);
    for (UInt i = 0; i < trees_end(); i++) {
        if (links[tree_get(i)->root].first_child != 0)
            write_tree(tree_get(i), links, ordinals);
    }
    if (options.heap)
        heap_records_write(thread, ordinals);
    if (options.data)
        data_records_write(thread, ordinals);
    VG_(free)(ordinals);
    VG_(free)(links);
}
