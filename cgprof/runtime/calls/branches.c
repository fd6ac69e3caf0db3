#include "runtime/calls/branches.h"

#include "runtime/state/frames.h"
#include "sim/predictor.h"

static Predictor predictor;

static void charge(Guest *guest, Site *site, Event branch, Bool mispredicted)
{
    live = guest;
    Site *charged = frames_charged_site(site);
    frames_charge_site(running.top, charged, branch, 1);
    if (mispredicted)
        frames_charge_site(running.top, charged, branch + 1, 1);
}

/* Without the low bits that are 0 in every instruction's address. */
static Addr number_of(const Site *site)
{
    return site->node.key / VG_MIN_INSTR_SZB;
}

void branches_predict_outcome(Guest *guest, Site *site, UWord taken)
{
    charge(guest, site, EVENT_BC,
           predictor_misses_outcome(&predictor, number_of(site), taken != 0));
}

void branches_predict_target(Guest *guest, Site *site, Addr target)
{
    charge(guest, site, EVENT_BI, predictor_misses_target(&predictor, number_of(site), target));
}

void branches_count_jump(Guest *guest, const Jump *jump, UWord taken)
{
    guest->shared.counts[jump->slot] += taken;
    guest->shared.counts[jump->slot + 1]++;
}

void branches_count_indirect_jump(Guest *guest, Site *site, Addr target)
{
    live = guest;
    const Jump *jump = site_jump(site, target, False);
    live_counts();
    branches_count_jump(guest, jump, 1);
}
