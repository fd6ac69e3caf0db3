/* Tests what must hold in a profile, so that figures which contradict each other are not shown in
 * silence. docs/reports.md lists the rules. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_SELF_CHECK_H
#define ANNOTATE_ANALYSIS_SUMMARY_SELF_CHECK_H

#include "model/profile.h"

/* Adds the worst breach as a warning that starts with CGPROF_WARNING_BREACH, unless the profile has
 * one already. Takes linear time.
 * The profile must be as it was read: inlines_expand adds calls that follow other rules. */
void self_check(Profile *profile);

#endif
