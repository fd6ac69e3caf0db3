/* What the recorded events count, for every report that says so. */
#ifndef ANNOTATE_RENDER_GLOSSARY_H
#define ANNOTATE_RENDER_GLOSSARY_H

#include "model/formula.h"

/* Empty for an event that cgprof does not record. */
const char *glossary_meaning(const Profile *profile, const char *event);

/* Beside Cycles, it keeps EstCycles from being taken for that. */
const char *glossary_formula_meaning(const Profile *profile, const BuiltInFormula *formula);

#endif
