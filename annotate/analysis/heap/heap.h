/* The heap figures that every report shows, under a summary's filters.
 *
 * Read the profile with DETAIL_HEAP, and with DETAIL_CONTEXTS for paths. Every row holds the
 * HeapFields of model/heap.h; the size histogram is those from HEAP_SIZES on. Over the parts of one
 * process the peak is the highest part's and the live blocks are the last part's. Processes add up.
 * A filter chooses blocks by where they were allocated, and does not move the moment of the peak.
 */
#ifndef ANNOTATE_ANALYSIS_HEAP_HEAP_H
#define ANNOTATE_ANALYSIS_HEAP_HEAP_H

#include "analysis/summary/summary.h"

/* What heap_summary_build_own needs. */
#define HEAP_OWN_DETAIL (DETAIL_HEAP | DETAIL_CONTEXTS | DETAIL_INLINES)

/* One call on a path. A path is its last call's row plus one, and 0 is unknown. */
typedef struct {
    uint32_t parent; /* a lower number */
    FunctionId function;
    StringId name; /* the function's, or that of one inlined in it */
    StringId file; /* with the line, 0 except in the own frames around an own line */
    uint32_t line;
} HeapCall;

typedef enum {
    HEAP_LINE_ALLOCATING,  /* it calls the allocator */
    HEAP_LINE_OWN_UNKNOWN, /* likewise, and its callers are pruned or were not recorded */
    HEAP_LINE_OWN,
    HEAP_LINE_SHARED /* an own line, whose blocks can also be from others of the same recursion */
} HeapLineKind;

typedef struct {
    FunctionId function;
    StringId file;
    uint32_t line;
    StringId name; /* as in HeapCall */
    HeapLineKind kind;
} HeapLine;

/* The path of an own line ends in its caller. That of another ends in the line's function, unless
 * that is hidden, merged by --fold or recursive. */
typedef struct {
    HeapLine line;
    uint32_t path;
    StringId through; /* the library function that an own line calls, if any */
} HeapContext;

/* Which of a series' figures count. */
typedef struct {
    bool chosen; /* for the figures that add up over parts */
    bool has_peak, is_last;
    bool precedes_peak; /* the highest part gives its differences from these live blocks */
} HeapRole;

typedef struct {
    const Profile *profile;
    uint32_t processes; /* 0 if there is no heap profile; with several, the peak is a sum */
    Cost totals[HEAP_FIELDS];
    Table lines;    /* HeapLine -> HEAP_FIELDS */
    Table contexts; /* HeapContext -> HEAP_FIELDS */
    Table paths;    /* HeapCall */
    /* Of the whole process with the highest peak, its parts end to end. Only --part narrows it. */
    HeapTimeline timeline;
    HeapRole *roles;         /* by the profile's heap series */
    uint32_t *site_contexts; /* by the profile's heap site: a row of `contexts` plus one, or 0 */
} HeapSummary;

#define HEAP_MISSING_TEXT                                                                          \
    "the profile has no heap data. Profile the program with cgprof and --heap=yes."
#define HEAP_SUMMED_TEXT "the heap's peak is the sum of the peaks of several processes"

/* Uses only the summary's profile and filter. Call heap_summary_free even after an error. */
bool heap_summary_build(HeapSummary *heap, const Summary *summary, Error *error);
/* Likewise, with blocks charged to their own lines where they have one (own_sites.h). */
bool heap_summary_build_own(HeapSummary *heap, const Summary *summary, Error *error);
void heap_summary_free(HeapSummary *heap);

/* A row of the profile's heap sites, without the peak or live blocks that another part replaces.
 * False on overflow. */
bool heap_site_values(const HeapSummary *heap, uint32_t row, Cost values[HEAP_FIELDS]);

/* The rows of `lines` or `contexts`, by falling value. HEAP_LIFETIME sorts by the mean, and
 * HEAP_ALLOCATING by heap_allocator_cost. The caller frees them. */
uint32_t *heap_ranked(const HeapSummary *heap, const Table *table, HeapField field);

enum {
    HEAP_TOP_CONTEXTS = 3
};

typedef struct {
    uint32_t count;                   /* of all the line's contexts */
    uint32_t rows[HEAP_TOP_CONTEXTS]; /* the first of them, as heap_ranked orders them */
} HeapTopContexts;

/* By row of `lines`. The caller frees them. */
HeapTopContexts *heap_top_contexts(const HeapSummary *heap, HeapField field);

/* Walk a path from its innermost function with `path = heap_call(heap, path)->parent`, until 0. */
static inline const HeapCall *heap_call(const HeapSummary *heap, uint32_t path)
{
    return table_key(&heap->paths, path - 1);
}

static inline bool heap_line_is_own(const HeapLine *line)
{
    return line->kind == HEAP_LINE_OWN || line->kind == HEAP_LINE_SHARED;
}

/* What to say beside a line whose figures are in doubt; empty for any other. */
const char *heap_line_doubt(const HeapLine *line);

/* In instructions; 0 if no block was freed. */
Cost heap_mean_lifetime(const Cost *values);

/* The instructions to allocate and to free. */
Cost heap_allocator_cost(const Cost *values);

/* The largest block of a size class. The last class has no limit. */
static inline Cost heap_size_limit(size_t size_class)
{
    return (Cost)16 << size_class;
}

#endif
