/* Tests what must hold in a profile, so that figures which contradict each other are not shown in
 * silence. docs/reports.md lists the rules. */
#ifndef ANNOTATE_ANALYSIS_SELF_CHECK_H
#define ANNOTATE_ANALYSIS_SELF_CHECK_H

#include "model/profile.h"

/* Describes the worst breach in a text that starts with CGPROF_WARNING_BREACH, which the caller
 * frees. NULL if there is none, or the profile already warns of one. Takes linear time.
 * The profile must be as it was read: inlines_expand adds calls that follow other rules. */
char *self_check(const Profile *profile);

#endif
