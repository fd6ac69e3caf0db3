/* Rewrites names by s/regex/replacement/flags, as cg_diff's --mod-filename does. */
#ifndef ANNOTATE_ANALYSIS_NAMES_SUBSTITUTION_H
#define ANNOTATE_ANALYSIS_NAMES_SUBSTITUTION_H

#include "base/error.h"

typedef struct Substitution Substitution;

/* A regex in Perl's syntax, with the flags g and i. NULL after an error. */
Substitution *substitution_parse(const char *text, Error *error);
void substitution_free(Substitution *substitution);

/* A NULL substitution changes nothing. The caller frees the result. */
char *substitution_apply(Substitution *substitution, const char *text);
/* False if some text was too hard to match, and so was left as it was. */
bool substitution_check(const Substitution *substitution, Error *error);

#endif
