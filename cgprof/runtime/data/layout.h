/* Keeps the shadow pages true to what lies where: heap blocks, globals, stacks and mappings.
 *
 * A small heap block gets its pieces at once. Everything else gets them when a page is first
 * touched, so memory that is never touched costs nothing. A new block ends the blocks that it
 * overlaps. */
#ifndef CGPROF_RUNTIME_DATA_LAYOUT_H
#define CGPROF_RUNTIME_DATA_LAYOUT_H

#include "runtime/data/pages.h"

typedef enum {
    BLOCK_FREED,    /* what was not read by now never will be */
    BLOCK_MOVED,    /* by a resize, so its bytes may yet be read elsewhere */
    BLOCK_WITHDRAWN /* it supplies a pool, and was no block after all */
} BlockEnd;

void layout_init(void);
Page *layout_page_slowly(Addr address);

/* Never a vacant one. */
static inline Page *layout_page(Addr address)
{
    Page *page = recent_pages[(address >> PAGE_BITS) % RECENT_PAGES];
    return LIKELY(page->node.key == address >> PAGE_BITS) ? page : layout_page_slowly(address);
}

/* Only a counted block adds to its object's blocks, bytes and unread bytes. */
void layout_add_block(Range range, const HeapSite *site, Bool is_counted);
/* Ends every block that overlaps the range. */
void layout_end_blocks(Range range, BlockEnd how);
/* The blocks that are live now no longer count. */
void layout_disown_blocks(void);

/* What the range belongs to outside blocks and globals; with 0, to its mapping. */
void layout_set_background(Range range, DataObjectId object);
DataObjectId layout_background_at(Addr address);
/* The range has been unmapped, or mapped anew. */
void layout_forget(Range range);

#endif
