/* What the tool and the front end must agree on about a profile. docs/format.md describes it. */
#ifndef CGPROF_FORMAT_H
#define CGPROF_FORMAT_H

#define CGPROF_FORMAT_VERSION 2
/* The last version whose contexts do not say where they are called from. */
#define CGPROF_FORMAT_WITHOUT_PLACES 1

#define CGPROF_FIRST_LINE "# callgrind format"
#define CGPROF_CREATOR_PREFIX "cgprof-"
#define CGPROF_DEFAULT_FILE_PREFIX "cgprof.out."
#define CGPROF_FOLDER_VARIABLE "CGPROF_DIR"
#define CGPROF_UNKNOWN_NAME "???"

/* Names a file that the tool removes when the first process has written all of its profile. */
#define CGPROF_RECEIPT_OPTION "--receipt="

/* Records are comment lines, so that other readers skip them. */
#define CGPROF_RECORD_PREFIX "#:"
#define CGPROF_RECORD_FORMAT "format"
#define CGPROF_RECORD_MORE "more"
#define CGPROF_RECORD_OBJECT "object"
#define CGPROF_RECORD_ITERATIONS "iterations"
#define CGPROF_RECORD_TIMED_WORK "timed-work"
#define CGPROF_RECORD_OPEN "open"
#define CGPROF_RECORD_REGION "region"
#define CGPROF_RECORD_IN_REGION "in-region"
#define CGPROF_RECORD_INLINE "inline"
#define CGPROF_RECORD_IN_INLINE "in-inline"
#define CGPROF_RECORD_FUNCTION "function"
#define CGPROF_RECORD_LINE "line"
#define CGPROF_RECORD_FROM "from"
#define CGPROF_RECORD_IN_THREAD "in-thread"
#define CGPROF_RECORD_THREAD "thread"
#define CGPROF_RECORD_TREE "tree"
#define CGPROF_RECORD_CONTEXT "context"
#define CGPROF_RECORD_HEAP "heap"
#define CGPROF_RECORD_HEAP_SINCE "heap-since"
#define CGPROF_RECORD_HEAP_LINE "heap-line"
#define CGPROF_RECORD_HEAP_SITE "heap-site"
#define CGPROF_RECORD_DATA "data"
#define CGPROF_RECORD_DATA_FILE "data-file"
#define CGPROF_RECORD_DATA_HEAP "data-heap"
#define CGPROF_RECORD_DATA_GLOBAL "data-global"
#define CGPROF_RECORD_DATA_STACK "data-stack"
#define CGPROF_RECORD_DATA_OTHER "data-other"
#define CGPROF_RECORD_DATA_OFFSETS "data-offsets"
#define CGPROF_RECORD_DATA_USE "data-use"
#define CGPROF_RECORD_DATA_SHARED "data-shared"
#define CGPROF_RECORD_DATA_WRITER "data-writer"

/* Objects of data that have no name of their own. */
#define CGPROF_DATA_ANONYMOUS "(anonymous)"
#define CGPROF_DATA_ALLOCATOR "(allocator)"
/* The largest block that has counts for each offset. */
#define CGPROF_DATA_MAX_COUNTED_SIZE 1024

/* Class 0 is for blocks of up to 16 bytes, each next one for twice that, and the last for the rest.
 */
#define CGPROF_HEAP_SIZE_CLASSES 18
/* Where a sum of lifetimes stops growing. */
#define CGPROF_HEAP_MAX_LIFETIME 0x7fffffffffffffffULL

/* Keys of desc: lines. */
#define CGPROF_DESC_TRIGGER "Trigger"
#define CGPROF_DESC_WARNING "Warning"
#define CGPROF_DESC_VALGRIND "Valgrind"
#define CGPROF_DESC_ARCHITECTURE "Architecture"
#define CGPROF_DESC_CPU "CPU"
#define CGPROF_DESC_PAGE_SIZE "Page size" /* left out if it is 4096 B */
#define CGPROF_DESC_CYCLE_MODEL "Cycle model"
#define CGPROF_DESC_OPTIONS "Options"
#define CGPROF_DESC_END "End"
#define CGPROF_DESC_UNPINNED "Unpinned"

#define CGPROF_ARCHITECTURE_X86_64 "x86-64" /* also of a profile or baseline that names none */
#define CGPROF_ARCHITECTURE_ARM64 "arm64"

/* How the warnings start that a gate or a test acts on. */
#define CGPROF_WARNING_UNSEEN_HEAP "allocations are missing: "
#define CGPROF_WARNING_HARNESS "the benchmark was not measured: "
#define CGPROF_WARNING_MANY_REGIONS "the program names more than "
#define CGPROF_WARNING_BREACH "the profile fails its own check: "

/* Callers of code that nothing called. They have no cost of their own. */
#define CGPROF_ORIGIN_THREAD "(thread)"
#define CGPROF_ORIGIN_SIGNAL "(signal)"
#define CGPROF_ORIGIN_COROUTINE "(coroutine)"

#endif
