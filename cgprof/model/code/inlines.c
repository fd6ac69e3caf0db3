#include "model/code/inlines.h"

#include "base/helper.h"
#include "base/memory.h"
#include "base/warnings.h"
#include "cgprof_symbolize.h"
#include "options/options.h"

typedef struct {
    VgHashNode node; /* the key is its offset */
    const Object *object;
    XArray *stretches; /* by start; never empty */
} Page;

static VgHashTable *pages;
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
    pages = VG_(HT_construct)("cgprof.inlines");
    VG_(atfork)(NULL, NULL, stop_helper);
}

/* Reading libc's would add a quarter to the start-up time of every run. */
Bool inlines_are_wanted(const Object *object)
{
    return wanted == IN_ALL_FILES || (wanted == IN_OWN_FILES && !object->is_in_system_folder);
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

static Bool ask(const Page *page)
{
    const Object *object = page->object;
    if (VG_(strchr)(object->path->text, '\n') != NULL || !start_helper())
        return False;
    HChar *line = memory_format("%lu %s %s\n", page->node.key,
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
        } else {
            read_stretch(line + 1, page->stretches);
        }
    }
    has_failed = line == NULL;
    if (has_failed)
        stop_helper(VG_INVALID_THREADID);
    return !has_failed;
}

static Word pages_differ(const void *a, const void *b)
{
    return ((const Page *)a)->object != ((const Page *)b)->object;
}

static const Page *page_at(const Object *object, Addr offset)
{
    const Page key = {.node.key = VG_ROUNDDN(offset, CGPROF_SYMBOLIZER_PAGE), .object = object};
    Page *page = VG_(HT_gen_lookup)(pages, &key, pages_differ);
    if (page != NULL)
        return page;
    page = memory_permanent(sizeof *page);
    *page = key;
    page->stretches = array_new(sizeof(Stretch));
    VG_(addToXA)(page->stretches, &(Stretch){0});
    VG_(HT_add_node)(pages, page);
    if (!ask(page))
        warning_add("inlined calls are not known, because " CGPROF_SYMBOLIZER
                    " is not beside the tool or has failed. Their costs stay on the inlined lines");
    return page;
}

const Stretch *inlines_at(const Object *object, Addr offset)
{
    const XArray *stretches = page_at(object, offset)->stretches;
    Word low = 0;
    for (Word high = VG_(sizeXA)(stretches); high - low > 1;) {
        const Word middle = low + (high - low) / 2;
        const Bool has_begun =
            ARRAY_AT(Stretch, stretches, middle).start <= offset % CGPROF_SYMBOLIZER_PAGE;
        *(has_begun ? &low : &high) = middle;
    }
    return VG_(indexXA)(stretches, low);
}
