/* Gathers evidence that the program allocates where cgprof does not see it, and warns of that. Each
 * warning starts with CGPROF_WARNING_UNSEEN_HEAP, by which the gate knows it. */
#ifndef CGPROF_RUNTIME_HEAP_UNSEEN_H
#define CGPROF_RUNTIME_HEAP_UNSEEN_H

#include "model/counts/sites.h"

/* Call at least once for each edge by which an allocation function is entered. */
void unseen_note_allocator(const Edge *edge);
/* This line frees or resizes a block that is not known. */
void unseen_note_unknown_block(const Site *site);
/* This line has been given memory that a live block still had. */
void unseen_note_reused_block(const Site *site);
/* For code outside of any allocator, as it is translated. */
void unseen_note_inlined_code(const Function *function, SourceId id);
/* For a call of an ALLOCATOR_CLONE from outside of any allocator. */
void unseen_note_clone(const Function *clone);
/* The program has asked the kernel for memory. */
void unseen_note_new_memory(void);

typedef struct {
    ULong announced;        /* allocations, by Rust's marker */
    ULong entered;          /* allocations that came through Rust's entry points */
    Bool has_own_allocator; /* one of those called no allocator that cgprof knows */
} RustEvidence;

extern RustEvidence unseen_rust;

/* Warns of what shows only over the run so far. */
void unseen_review(Bool has_ended);

#endif
