/* Helpers for --branch-sim and --collect-jumps. */
#ifndef CGPROF_RUNTIME_CALLS_BRANCHES_H
#define CGPROF_RUNTIME_CALLS_BRANCHES_H

#include "runtime/state/live.h"

void branches_predict_outcome(Guest *guest, Site *site, UWord taken);
void branches_predict_target(Guest *guest, Site *site, Addr target);
void branches_count_jump(Guest *guest, const Jump *jump, UWord taken);
void branches_count_indirect_jump(Guest *guest, Site *site, Addr target);

#endif
