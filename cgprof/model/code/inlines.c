#include "model/code/inlines.h"

#include "base/helper.h"
#include "base/memory.h"
#include "base/warnings.h"
#include "cgprof_symbolize.h"
#include "options/options.h"

/* A part of a page, as the helper chose it. */
typedef struct {
    VgHashNode node; /* the key is the page's offset */
    const Object *object;
    Range range;       /* within the page */
    XArray *stretches; /* by start; never empty */
} Piece;

static VgHashTable *pieces;
static WordFM *unread_by_core; /* the Names of their paths, until there is a warning */
static enum {
    IN_NONE,
    IN_OWN_FILES,
    IN_ALL_FILES
} wanted;

/* What the running helper has sent, by its numbers. */
static Helper *helper;
static XArray *texts, *calls;
static Bool has_failed;

/* A forked child must not read its parent's answers. */
static void stop_helper(ThreadId unused)
{
    (void)unused;
    if (helper == NULL)
        return;
    helper_close(helper);
    helper = NULL;
    VG_(deleteXA)(texts);
    VG_(deleteXA)(calls);
}

static Bool start_helper(void)
{
    if (helper != NULL || has_failed || (helper = helper_start(CGPROF_SYMBOLIZER)) == NULL)
        return helper != NULL;
    const void *none = NULL;
    VG_(addToXA)(texts = array_new(sizeof none), &none);
    VG_(addToXA)(calls = array_new(sizeof none), &none);
    return True;
}

void inlines_init(void)
{
    wanted = !options_mention("--read-inline-info=") ? IN_OWN_FILES
             : VG_(clo_read_inline_info)             ? IN_ALL_FILES
                                                     : IN_NONE;
    VG_(clo_read_inline_info) = False;
    unread_by_core = VG_(newFM)(VG_(malloc), "cgprof.inlines", VG_(free), NULL);
    pieces = VG_(HT_construct)("cgprof.inlines");
    VG_(atfork)(NULL, NULL, stop_helper);
}

/* Reading libc's would add a quarter to the start-up time of every run. */
static Bool are_wanted(Bool is_of_system)
{
    return wanted == IN_ALL_FILES || (wanted == IN_OWN_FILES && !is_of_system);
}

Bool inlines_are_wanted(const Object *object)
{
    return are_wanted(object->is_in_system_folder);
}

Bool inlines_take_over_lines(const HChar *path)
{
    const Bool can = are_wanted(is_in_system_folder(path)) && VG_(strchr)(path, '\n') == NULL &&
                     !has_failed && helper_exists(CGPROF_SYMBOLIZER);
    if (can)
        VG_(addToFM)(unread_by_core, (UWord)name_intern(path), 0);
    return can;
}

static UInt take_number(HChar **fields)
{
    return (UInt)VG_(strtoull10)(*fields, fields);
}

static void *take_reference(HChar **fields, const XArray *known)
{
    const UInt number = take_number(fields);
    return number < VG_(sizeXA)(known) ? ARRAY_AT(void *, known, number) : NULL;
}

static void read_call(HChar *fields)
{
    InlinedCall *call = memory_permanent(sizeof *call);
    call->outer = take_reference(&fields, calls);
    call->function = take_reference(&fields, texts);
    call->file = take_reference(&fields, texts);
    call->line = take_number(&fields);
    if (call->function == NULL)
        call->function = name_unknown();
    if (call->file == NULL)
        call->file = name_unknown();
    VG_(addToXA)(calls, &call);
}

static void read_stretch(HChar *fields, XArray *stretches)
{
    Stretch stretch = {.start = take_number(&fields)};
    stretch.call = take_reference(&fields, calls);
    stretch.file = take_reference(&fields, texts);
    stretch.line = take_number(&fields);
    VG_(addToXA)(stretches, &stretch);
}

static Bool ask(Piece *piece, Addr offset)
{
    const Object *object = piece->object;
    if (VG_(strchr)(object->path->text, '\n') != NULL || !start_helper())
        return False;
    HChar *line = memory_format("%lu %s %s\n", offset,
                                object->build_id->text[0] != '\0' ? object->build_id->text : "-",
                                object->path->text);
    helper_send(helper, line);
    VG_(free)(line);
    while ((line = helper_read_line(helper)) != NULL && line[0] != '\0') {
        if (line[0] == 't') {
            const Name *text = name_intern(line + 1 + (line[1] != '\0'));
            VG_(addToXA)(texts, &text);
        } else if (line[0] == 'c') {
            read_call(line + 1);
        } else if (line[0] == 'p') {
            line++;
            piece->range.start = take_number(&line);
            piece->range.end = take_number(&line);
        } else {
            read_stretch(line + 1, piece->stretches);
        }
    }
    has_failed = line == NULL;
    if (has_failed)
        stop_helper(VG_INVALID_THREADID);
    return !has_failed;
}

/* One of the two has an empty range: the address that is looked for. */
static Word pieces_differ(const void *first, const void *second)
{
    const Piece *a = first, *b = second;
    return a->object != b->object ||
           !(range_holds(a->range, b->range.start) || range_holds(b->range, a->range.start));
}

static void warn_of_lost_lines(const Object *object)
{
    if (VG_(delFromFM)(unread_by_core, NULL, NULL, (UWord)object->path))
        warning_add(
            memory_format("source lines of %s are missing, because " CGPROF_SYMBOLIZER
                          " could not read it. With --read-inline-info=no, Valgrind reads them",
                          object->path->text));
}

static const Piece *piece_at(const Object *object, Addr offset)
{
    const Addr within = offset % CGPROF_SYMBOLIZER_PAGE;
    const Piece key = {.node.key = offset - within, .object = object, .range = {within, within}};
    Piece *piece = VG_(HT_gen_lookup)(pieces, &key, pieces_differ);
    if (piece != NULL)
        return piece;
    piece = memory_permanent(sizeof *piece);
    *piece = key;
    piece->range = (Range){0, CGPROF_SYMBOLIZER_PAGE};
    piece->stretches = array_new(sizeof(Stretch));
    VG_(addToXA)(piece->stretches, &(Stretch){0});
    VG_(HT_add_node)(pieces, piece);
    if (!ask(piece, offset))
        warning_add("inlined calls are not known, because " CGPROF_SYMBOLIZER
                    " is not beside the tool or has failed. Their costs stay on the inlined lines");
    if (VG_(sizeXA)(piece->stretches) == 1)
        warn_of_lost_lines(object);
    return piece;
}

const Stretch *inlines_at(const Object *object, Addr offset)
{
    const XArray *stretches = piece_at(object, offset)->stretches;
    Word low = 0;
    for (Word high = VG_(sizeXA)(stretches); high - low > 1;) {
        const Word middle = low + (high - low) / 2;
        const Bool has_begun =
            ARRAY_AT(Stretch, stretches, middle).start <= offset % CGPROF_SYMBOLIZER_PAGE;
        *(has_begun ? &low : &high) = middle;
    }
    return VG_(indexXA)(stretches, low);
}
