#include "runtime/data/pages.h"

#include "base/memory.h"
#include "runtime/data/windows.h"

Page *recent_pages[RECENT_PAGES];
Piece *pieces;
Window windows[WINDOW_COUNT];

static Page no_page;
static VgHashTable *table;
static PieceId pieces_end = 1, first_free_piece;

void pages_init(void)
{
    table = VG_(HT_construct)("cgprof.pages");
    no_page.node.key = ~(UWord)0;
    for (UInt i = 0; i < RECENT_PAGES; i++)
        recent_pages[i] = &no_page;
}

static Page *find_page(UWord number)
{
    Page *page = recent_pages[number % RECENT_PAGES];
    return page->node.key == number ? page : VG_(HT_lookup)(table, number);
}

Page *page_at(Addr address)
{
    Page *page = find_page(address >> PAGE_BITS);
    if (page == NULL) {
        page = memory_permanent_lines(sizeof *page);
        page->node.key = address >> PAGE_BITS;
        page->background = (Piece){.length = PAGE_BYTES};
        VG_(HT_add_node)(table, page);
    }
    return page;
}

static void visit_part(Page *page, Range range, void (*visit)(Page *, Range, void *), void *data)
{
    const Range part = range_overlap(range, page_range(page));
    if (part.start < part.end)
        visit(page, part, data);
}

/* A reservation can have far more pages than were ever touched. */
static NEVER_INLINE void visit_all(Range range, void (*visit)(Page *, Range, void *), void *data)
{
    UInt count;
    VgHashNode **all = VG_(HT_to_array)(table, &count);
    for (UInt i = 0; i < count; i++)
        visit_part((Page *)all[i], range, visit, data);
    if (all != NULL)
        VG_(free)(all);
}

void pages_each(Range range, void (*visit)(Page *page, Range part, void *data), void *data)
{
    if (range.start >= range.end)
        return;
    const UWord first = range.start >> PAGE_BITS, last = (range.end - 1) >> PAGE_BITS;
    if (last != first && last - first > VG_(HT_count_nodes)(table)) {
        visit_all(range, visit, data);
        return;
    }
    for (UWord number = first; number <= last; number++) {
        Page *page = find_page(number);
        if (page != NULL)
            visit_part(page, range, visit, data);
    }
}

void page_set_background(Page *page, DataObjectId object)
{
    page->background.object = object;
    FOR_EACH_LINE(address, page_range(page))
    window_close(address >> DATA_LINE_BITS);
}

void page_vacate(Page *page)
{
    page_set_background(page, 0);
    recent_pages[page->node.key % RECENT_PAGES] = &no_page;
}

static PieceId new_piece(void)
{
    const PieceId id = first_free_piece;
    if (id != 0) {
        first_free_piece = pieces[id].next;
        return id;
    }
    if (is_power_of_two(pieces_end))
        pieces = VG_(realloc)("cgprof.pieces", pieces, 2UL * pieces_end * sizeof *pieces);
    return pieces_end++;
}

/* The link to the first piece of the address's line that ends after the address. */
static PieceId *link_at(const Page *page, Addr address)
{
    const PieceId *link = &page->lines[line_index(address)].first;
    while (*link != 0 && piece_range(page, &pieces[*link]).end <= address)
        link = &pieces[*link].next;
    return (PieceId *)link;
}

void page_add_piece(Page *page, Range part, const Piece *whole)
{
    const PieceId id = new_piece();
    pieces[id] = *whole;
    pieces[id].begin = part.start % PAGE_BYTES;
    pieces[id].length = part.end - part.start;
    FOR_EACH_LINE(address, part)
    {
        PieceId *link = link_at(page, address);
        pieces[id].next = *link;
        *link = id;
        window_close(address >> DATA_LINE_BITS);
        page->lines[line_index(address)].read &= ~line_bytes_in(address, part);
    }
}

UInt page_remove_piece(Page *page, PieceId id)
{
    const Range part = piece_range(page, &pieces[id]);
    UInt read = 0;
    FOR_EACH_LINE(address, part)
    {
        PieceId *link = link_at(page, address);
        tl_assert(*link == id);
        window_close(address >> DATA_LINE_BITS);
        *link = line_index(address) == line_index(part.end - 1) ? pieces[id].next : 0;
        read += bit_count(page->lines[line_index(address)].read & line_bytes_in(address, part));
    }
    pieces[id].next = first_free_piece;
    first_free_piece = id;
    return read;
}

PieceId page_find_piece(const Page *page, Range part)
{
    FOR_EACH_LINE(address, part)
    {
        const PieceId id = *link_at(page, address);
        if (id != 0)
            return piece_range(page, &pieces[id]).start < part.end ? id : 0;
    }
    return 0;
}

void page_open_window(Page *page, Addr address, Way *way, Bool pools_stacks)
{
    Line *line = &page->lines[line_index(address)];
    const Piece *piece = &page->background;
    Range range = {VG_ROUNDDN(address, DATA_LINE_SIZE), VG_ROUNDUP(address + 1, DATA_LINE_SIZE)};
    for (PieceId id = line->first; id != 0; id = pieces[id].next) {
        const Range covered = piece_range(page, &pieces[id]);
        if (covered.end <= address) {
            range.start = covered.end;
            continue;
        }
        if (covered.start <= address) {
            piece = &pieces[id];
            range = range_overlap(range, covered);
        } else {
            range.end = covered.start;
        }
        break;
    }
    ULong *changes = piece->small_size != 0 ? data_object_offset_changes(piece->object) : NULL;
    *window_of_line(address >> DATA_LINE_BITS) =
        (Window){.start = range.start,
                 .end = range.end,
                 .way = way,
                 .read = &line->read,
                 .base = piece->base,
                 .offset_changes = changes,
                 .object = piece->object,
                 .is_pooled = pools_stacks && piece->base == 0 &&
                              data_objects[piece->object].kind == DATA_STACK,
                 .page = page};
}
