/* Shadow memory: for each page that the program has touched, which object each byte belongs to, and
 * for each line what the cache, the heap and the sharing of lines have to know. It takes three
 * eighths of the page's size, and lives to the end of the run.
 *
 * A *piece* is the part of a heap block or global that lies in one page. Pieces never overlap. A
 * line points to its first piece, and a piece to the next one that starts in its last line. What no
 * piece covers belongs to the page's *background*.
 *
 * A page is *vacant* from its creation, or the end of its mapping, until runtime/data/layout.h has
 * filled it in. */
#ifndef CGPROF_RUNTIME_DATA_PAGES_H
#define CGPROF_RUNTIME_DATA_PAGES_H

#include "runtime/data/objects.h"
#include "sim/data/residency.h"

enum {
    PAGE_BITS = 12,
    PAGE_BYTES = 1 << PAGE_BITS,
    PAGE_LINES = PAGE_BYTES / DATA_LINE_SIZE,
    RECENT_PAGES = 1 << 16
};

/* 0 for none. */
typedef UInt PieceId;

typedef struct {
    Addr base; /* of the whole block or global; 0 in a background */
    DataObjectId object;
    PieceId next;
    UShort begin, length; /* within the page */
    UShort small_size;    /* of the whole, if that is a small heap block, and else 0 */
    UShort round;         /* see runtime/data/layout.c */
} Piece;

typedef struct {
    LineState state;
    ULong read; /* a bit for each byte that was read since its piece began */
    PieceId first;
} Line;

typedef struct Page {
    VgHashNode node; /* the key is the page's number */
    Piece background;
    struct LineWrites *writes; /* for each line; can be NULL */
    UInt ended_thread;         /* whose descriptor is here, and which nobody has joined yet */
    Line lines[PAGE_LINES];
} Page;

/* By the low bits of their numbers: pages that are not vacant, or one that matches no number. */
extern Page *recent_pages[RECENT_PAGES];
/* By id. They move when one is added. */
extern Piece *pieces;

void pages_init(void);
/* Creates it if need be. */
Page *page_at(Addr address);
/* Visits the pages in the range that exist, and passes on the part of the range in each. */
void pages_each(Range range, void (*visit)(Page *page, Range part, void *data), void *data);

void page_set_background(Page *page, DataObjectId object);
/* The page must have no piece. Its lines keep their state in the cache. */
void page_vacate(Page *page);
/* Nothing may be there yet. Only `base`, `object`, `small_size` and `round` are taken. */
void page_add_piece(Page *page, Range part, const Piece *whole);
/* Returns how many of its bytes were read. */
UInt page_remove_piece(Page *page, PieceId id);
/* The first piece that overlaps the part, or 0. */
PieceId page_find_piece(const Page *page, Range part);

/* Opens the widest window around the address, whose line is in this way. */
void page_open_window(Page *page, Addr address, Way *way, Bool pools_stacks);

static inline Bool page_is_vacant(const Page *page)
{
    return page->background.object == 0;
}

static inline Range page_range(const Page *page)
{
    return (Range){page->node.key << PAGE_BITS, (page->node.key + 1) << PAGE_BITS};
}

static inline Range piece_range(const Page *page, const Piece *piece)
{
    const Addr start = page_range(page).start + piece->begin;
    return (Range){start, start + piece->length};
}

static inline UInt line_index(Addr address)
{
    return address / DATA_LINE_SIZE % PAGE_LINES;
}

/* A bit for each byte of the address's line that is in the range. There must be one. */
static inline ULong line_bytes_in(Addr address, Range range)
{
    const Addr start = address - address % DATA_LINE_SIZE;
    const ULong from = range.start > start ? range.start - start : 0;
    const ULong to = VG_MIN(range.end - start, DATA_LINE_SIZE);
    return ~0ULL >> (DATA_LINE_SIZE - to) & ~0ULL << from;
}

#define FOR_EACH_LINE(address, range)                                                              \
    for (Addr(address) = (range).start; (address) < (range).end;                                   \
         (address) = ((address) | (DATA_LINE_SIZE - 1)) + 1)

/* Can be the background. */
static inline const Piece *page_piece_at(const Page *page, Addr address)
{
    for (PieceId id = page->lines[line_index(address)].first; id != 0; id = pieces[id].next) {
        const Int offset = (Int)(address % PAGE_BYTES) - pieces[id].begin;
        if (offset < pieces[id].length)
            return offset >= 0 ? &pieces[id] : &page->background;
    }
    return &page->background;
}

#endif
