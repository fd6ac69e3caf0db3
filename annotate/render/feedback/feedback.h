/* The exports for compilers and linkers. docs/feedback.md says how they are used. */
#ifndef ANNOTATE_RENDER_FEEDBACK_FEEDBACK_H
#define ANNOTATE_RENDER_FEEDBACK_FEEDBACK_H

#include "analysis/binary/executions.h"

#include <stdio.h>

typedef bool FeedbackWriter(FILE *out, const Binary *binary, const Executions *executions,
                            Error *error);

/* These need the binary's DWARF. */
FeedbackWriter feedback_llvm_sample, feedback_afdo;

/* These need its function symbols. */
FeedbackWriter feedback_bolt, feedback_symbol_order;

#endif
