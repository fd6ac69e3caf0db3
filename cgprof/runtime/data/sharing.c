#include "runtime/data/sharing.h"

#include "base/memory.h"
#include "runtime/state/collection.h"

enum {
    MAX_LINES = 1 << 15,
    /* After these, a thread's further instructions count as its latest one. */
    MAX_WRITERS_OF_LINE = 64
};

typedef struct LineWrites {
    Moment latest; /* of thread 0 if nobody has written */
    ULong bytes;
    const Probe *probe; /* NULL while the line is shared */
    union {
        struct {
            ContextId context;
            UInt count;
        };
        UWord shared_key;
    };
} LineWrites;

Bool sharing_is_possible;

static ThreadLife *lives; /* by number */
static UInt created, unjoined;
static XArray *written_pages;
static VgHashTable *shared_lines;
static UWord latest_key;

void sharing_init(void)
{
    written_pages = array_new(sizeof(Page *));
    shared_lines = VG_(HT_construct)("cgprof.sharing");
}

void sharing_on_create(UInt parent, UInt thread)
{
    tl_assert(thread == created + 1);
    if (is_power_of_two(thread))
        lives = VG_(realloc)("cgprof.sharing", lives, 2UL * thread * sizeof *lives);
    lives[++created] = (ThreadLife){.parent = parent};
    sharing_is_possible = ++unjoined > 1;
}

static Moment now(void)
{
    return (Moment){current_thread->number, created};
}

static void join(UInt thread)
{
    if (thread == 0 || current_thread == NULL || lives[thread].joined.thread != 0)
        return;
    lives[thread].joined = now();
    sharing_is_possible = --unjoined > 1;
}

static void join_owner(Page *page)
{
    join(page->ended_thread);
    page->ended_thread = 0;
}

void sharing_on_exit(UInt thread, Page *descriptor)
{
    descriptor->ended_thread = thread;
}

void sharing_on_unmap(Page *page)
{
    join_owner(page);
    if (page->writes != NULL)
        sharing_forget(page, page_range(page));
}

void sharing_on_fork_child(void)
{
    for (UInt thread = 1; thread <= created; thread++) {
        if (thread != current_thread->number)
            join(thread);
    }
}

void sharing_forget(Page *page, Range part)
{
    FOR_EACH_LINE(address, part)
    {
        LineWrites *line = &page->writes[line_index(address)];
        if (line->bytes & line_bytes_in(address, part))
            *line = (LineWrites){0};
    }
}

/* Puts it first in the list. */
static Writer *writer_like(SharedLine *shared, const Writer *wanted)
{
    UInt seen = 0;
    Writer **link = &shared->writers, **similar = NULL;
    for (; *link != NULL; link = &(*link)->next, seen++) {
        const Writer *writer = *link;
        if (writer->thread != wanted->thread || writer->object != wanted->object ||
            writer->line_offset != wanted->line_offset)
            continue;
        if (writer->probe == wanted->probe && writer->context == wanted->context)
            break;
        similar = similar != NULL ? similar : link;
    }
    if (*link == NULL && similar != NULL && seen >= MAX_WRITERS_OF_LINE)
        link = similar;
    if (*link == NULL) {
        *link = memory_new(sizeof *wanted);
        **link = *wanted;
    }
    Writer *found = *link;
    *link = found->next;
    found->next = shared->writers;
    return shared->writers = found;
}

/* `writes` is a summary, or one write in that form. */
static void add_writes(SharedLine *shared, const Page *page, Addr start, const LineWrites *writes)
{
    const Piece *piece = page_piece_at(page, start + __builtin_ctzll(writes->bytes));
    Writer *writer = writer_like(shared, &(Writer){.probe = writes->probe,
                                                   .thread = writes->latest.thread,
                                                   .context = writes->context,
                                                   .object = piece->object,
                                                   .line_offset = (Long)(start - piece->base)});
    writer->bytes |= writes->bytes;
    writer->writes += writes->count;
    shared->writes += writes->count;
}

static SharedLine *make_shared(LineWrites *line, const Page *page, Addr start)
{
    if (VG_(HT_count_nodes)(shared_lines) >= MAX_LINES)
        sharing_prune(MAX_LINES / 2);
    SharedLine *shared = memory_new(sizeof *shared);
    *shared = (SharedLine){.node.key = ++latest_key, .thread = current_thread->number};
    VG_(HT_add_node)(shared_lines, shared);
    add_writes(shared, page, start, line);
    line->probe = NULL;
    line->shared_key = latest_key;
    return shared;
}

static Bool is_rival(Moment moment)
{
    return moment.thread != 0 && !moment_precedes(lives, moment, current_thread->number);
}

/* NULL if the line is the current thread's alone. */
static SharedLine *shared_now(LineWrites *line, const Page *page, Addr start)
{
    const Bool changes_hands = is_rival(line->latest);
    SharedLine *shared = NULL;
    if (line->probe == NULL && line->shared_key != 0)
        shared = VG_(HT_lookup)(shared_lines, line->shared_key);
    else if (changes_hands)
        shared = make_shared(line, page, start);
    if (shared != NULL && changes_hands)
        shared->rival = line->latest;
    return shared != NULL && (changes_hands || is_rival(shared->rival)) ? shared : NULL;
}

static NEVER_INLINE void note_in_full(Page *page, Addr address, const LineWrites *write)
{
    LineWrites *line = &page->writes[line_index(address)];
    const Addr start = address - address % DATA_LINE_SIZE;
    SharedLine *shared = shared_now(line, page, start);
    if (shared == NULL) {
        *line = *write;
        return;
    }
    add_writes(shared, page, start, write);
    line->latest = write->latest;
    line->bytes |= write->bytes;
}

/* The summary names one instruction, so it keeps only the bytes of that one's object. */
static void extend_summary(const Page *page, Addr address, LineWrites *line,
                           const LineWrites *write)
{
    if ((write->bytes & ~line->bytes) != 0 || line->probe != write->probe) {
        const Piece *piece = page_piece_at(page, address);
        line->bytes &= line_bytes_in(address, piece_range(page, piece));
        line->bytes |= write->bytes;
        line->probe = write->probe;
    }
    line->context = write->context;
    line->count += line->count != ~0U;
}

void sharing_note_write(Page *page, Addr address, ULong bytes, const Probe *probe)
{
    if (UNLIKELY(page->ended_thread != 0))
        join_owner(page);
    /* An allocator writes to memory that it hands from thread to thread, under its own locks. */
    if (!running.collecting || running.stack->heap.native.allocator != NULL)
        return;
    if (UNLIKELY(page->writes == NULL)) {
        page->writes = memory_permanent(PAGE_LINES * sizeof *page->writes);
        VG_(addToXA)(written_pages, &page);
    }
    const LineWrites write = {now(), bytes, probe, {{running.top->context->id, 1}}};
    LineWrites *line = &page->writes[line_index(address)];
    if (LIKELY(line->probe != NULL && line->latest.thread == write.latest.thread &&
               line->latest.created == created))
        extend_summary(page, address, line, &write);
    else
        note_in_full(page, address, &write);
}

static void drop_lines(ULong below_writes, UInt thread)
{
    VG_(HT_ResetIter)(shared_lines);
    for (SharedLine *shared; (shared = VG_(HT_Next)(shared_lines)) != NULL;) {
        if (shared->writes >= below_writes || (thread != 0 && shared->thread != thread))
            continue;
        VG_(HT_remove_at_Iter)(shared_lines);
        for (Writer *writer = shared->writers, *next; writer != NULL; writer = next) {
            next = writer->next;
            VG_(free)(writer);
        }
        VG_(free)(shared);
    }
}

void sharing_prune(UInt limit)
{
    for (ULong least = 4; VG_(HT_count_nodes)(shared_lines) > limit; least += least / 4)
        drop_lines(least, 0);
}

static Int compare_keys(const void *first, const void *second)
{
    const SharedLine *const *a = first, *const *b = second;
    return ((*a)->node.key > (*b)->node.key) - ((*a)->node.key < (*b)->node.key);
}

XArray *sharing_lines(UInt thread)
{
    XArray *lines = array_new(sizeof(SharedLine *));
    VG_(HT_ResetIter)(shared_lines);
    for (const SharedLine *shared; (shared = VG_(HT_Next)(shared_lines)) != NULL;) {
        if (thread == 0 || shared->thread == thread)
            VG_(addToXA)(lines, &shared);
    }
    VG_(setCmpFnXA)(lines, compare_keys);
    VG_(sortXA)(lines);
    return lines;
}

#define FOR_EACH_SUMMARY(line)                                                                     \
    for (Word i = 0; i < VG_(sizeXA)(written_pages); i++)                                          \
        for (LineWrites *first = ARRAY_AT(Page *, written_pages, i)->writes, *(line) = first;      \
             (line) < first + PAGE_LINES; (line)++)                                                \
            if ((line)->probe != NULL)

void sharing_follow_contexts(const ContextId *new_ids)
{
    FOR_EACH_SUMMARY(line)
    line->context = new_ids[line->context];
    VG_(HT_ResetIter)(shared_lines);
    for (const SharedLine *shared; (shared = VG_(HT_Next)(shared_lines)) != NULL;) {
        for (Writer *writer = shared->writers; writer != NULL; writer = writer->next)
            writer->context = new_ids[writer->context];
    }
}

void sharing_zero(UInt thread)
{
    drop_lines(~0ULL, thread);
    FOR_EACH_SUMMARY(line)
    {
        if (thread == 0 || line->latest.thread == thread)
            *line = (LineWrites){0};
    }
}
