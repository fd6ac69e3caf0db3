#include "runtime/data/layout.h"

#include "base/memory.h"
#include "runtime/data/sharing.h"
#include "runtime/state/tracking.h"

enum {
    LARGEST_SMALL_BLOCK = 4 * PAGE_BYTES
};

typedef struct {
    Range range;
    Piece piece; /* what its pieces have in common */
} Whole;

static WordFM *large_blocks; /* Wholes, by their start */
static RangeMap *backgrounds;
/* A block counts while it has this round. One that never did has 0. */
static UShort current_round = 1;

void layout_init(void)
{
    large_blocks = VG_(newFM)(VG_(malloc), "cgprof.data", VG_(free), NULL);
    backgrounds = VG_(newRangeMap)(VG_(malloc), "cgprof.data", VG_(free), 0);
}

DataObjectId layout_background_at(Addr address)
{
    UWord first, last, object;
    VG_(lookupRangeMap)(&first, &last, &object, backgrounds, address);
    if (object != 0)
        return object;
    const NSegment *segment = VG_(am_find_nsegment)(address);
    const HChar *path = segment != NULL ? VG_(am_get_filename)(segment) : NULL;
    return data_object_named(path != NULL ? path : CGPROF_DATA_ANONYMOUS);
}

static void add_global(const Symbol *symbol, void *data)
{
    Page *page = data;
    const Range part = range_overlap(symbol->range, page_range(page));
    if (part.start >= part.end || page_find_piece(page, part) != 0)
        return;
    const DataObjectId object =
        data_object_of_global(symbol->name, VG_(DebugInfo_get_filename)(symbol->object),
                              symbol->range.start - VG_(DebugInfo_get_text_bias)(symbol->object),
                              symbol->range.end - symbol->range.start);
    page_add_piece(page, part, &(Piece){.base = symbol->range.start, .object = object});
}

/* The last one that overlaps the range, or NULL. */
static Whole *large_block_in(Range range)
{
    Whole *block = range.start < range.end ? map_floor(large_blocks, range.end - 1) : NULL;
    return block != NULL && block->range.end > range.start ? block : NULL;
}

static void fill_in(Page *page)
{
    Range rest = page_range(page);
    page->background.object = layout_background_at(rest.start);
    for (const Whole *block; (block = large_block_in(rest)) != NULL; rest.end = block->range.start)
        page_add_piece(page, range_overlap(block->range, rest), &block->piece);
    symbols_each_variable(page_range(page), add_global, page);
}

NEVER_INLINE Page *layout_page_slowly(Addr address)
{
    Page *page = page_at(address);
    if (page_is_vacant(page))
        fill_in(page);
    return recent_pages[page->node.key % RECENT_PAGES] = page;
}

static void remove_piece(Page *page, Range part, void *read_bytes)
{
    const PieceId id = page_find_piece(page, part);
    if (id != 0)
        *(ULong *)read_bytes += page_remove_piece(page, id);
    if (page->writes != NULL)
        sharing_forget(page, part);
}

static void end_block(Whole block, BlockEnd how)
{
    const ULong size = block.range.end - block.range.start;
    ULong read = 0;
    pages_each(block.range, remove_piece, &read);
    if (block.piece.round != current_round)
        return;
    HeapObject *heap = &data_objects[block.piece.object].heap;
    if (how == BLOCK_FREED && !tracking_has_gaps()) {
        heap->unread += size - read;
    } else if (how == BLOCK_WITHDRAWN && heap->blocks > 0 && heap->bytes >= size) {
        heap->blocks--;
        heap->bytes -= size;
    }
}

static void end_large_blocks(Range range, BlockEnd how)
{
    for (Whole *block; (block = large_block_in(range)) != NULL;) {
        VG_(delFromFM)(large_blocks, NULL, NULL, block->range.start);
        end_block(*block, how);
        VG_(free)(block);
    }
}

static void clear_part(Page *page, Range part, void *data)
{
    const BlockEnd how = *(const BlockEnd *)data;
    for (PieceId id; (id = page_find_piece(page, part)) != 0;) {
        const Piece *piece = &pieces[id];
        if (piece->small_size != 0)
            end_block((Whole){{piece->base, piece->base + piece->small_size}, *piece}, how);
        else if (data_objects[piece->object].kind == DATA_HEAP)
            end_large_blocks(part, how);
        else
            page_remove_piece(page, id);
    }
}

static Bool is_small(Range range)
{
    return range.end - range.start <= LARGEST_SMALL_BLOCK;
}

/* A small range has its pages filled in, and so finds a large block without a search. */
void layout_end_blocks(Range range, BlockEnd how)
{
    if (!is_small(range)) {
        end_large_blocks(range, how);
        pages_each(range, clear_part, &how);
        return;
    }
    for (Range part = {.end = range.start}; part.end < range.end;) {
        Page *page = layout_page(part.end);
        part = range_overlap(range, page_range(page));
        clear_part(page, part, &how);
    }
}

static void add_piece(Page *page, Range part, void *piece)
{
    if (page_is_vacant(page))
        return;
    page_add_piece(page, part, piece);
    if (page->writes != NULL)
        sharing_forget(page, part);
}

void layout_add_block(Range range, const HeapSite *site, Bool is_counted)
{
    const ULong size = range.end - range.start;
    layout_end_blocks(range, BLOCK_FREED);
    Piece piece = {.base = range.start,
                   .object = data_object_of_site(site, size),
                   .small_size = is_small(range) ? size : 0,
                   .round = is_counted ? current_round : 0};
    data_objects[piece.object].heap.blocks += is_counted;
    data_objects[piece.object].heap.bytes += is_counted ? size : 0;
    pages_each(range, add_piece, &piece);
    if (is_small(range))
        return;
    Whole *block = memory_new(sizeof *block);
    *block = (Whole){range, piece};
    VG_(addToFM)(large_blocks, range.start, (UWord)block);
}

void layout_disown_blocks(void)
{
    current_round = current_round % 0xffff + 1;
}

static void update_background(Page *page, Range part, void *unused)
{
    (void)part, (void)unused;
    if (!page_is_vacant(page))
        page_set_background(page, layout_background_at(page_range(page).start));
}

void layout_set_background(Range range, DataObjectId object)
{
    if (range.start >= range.end)
        return;
    VG_(bindRangeMap)(backgrounds, VG_PGROUNDDN(range.start), range.end - 1, object);
    pages_each(range, update_background, NULL);
}

static void vacate(Page *page, Range part, void *unused)
{
    (void)part, (void)unused;
    clear_part(page, page_range(page), &(BlockEnd){BLOCK_FREED});
    sharing_on_unmap(page);
    page_vacate(page);
}

void layout_forget(Range range)
{
    end_large_blocks(range, BLOCK_FREED);
    pages_each(range, vacate, NULL);
    layout_set_background(range, 0);
}
