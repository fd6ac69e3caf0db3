#include "determinism/scheduler/spinning.h"

#include "base/memory.h"
#include "determinism/scheduler/checkpoints.h"

enum {
    /* In superblocks. A loop without optimisation can be long, but few probes can afford that. */
    LONGEST_LOOP = 128,
    LONGEST_USUAL_LOOP = 16,
    /* Of the probe's start. A loop can call one function several times, with other arguments. */
    MOST_VISITS = 4,
    LEAST_PATIENCE = 2,
    MOST_PATIENCE = 1 << 14,
    HINTS_IN_A_TURN = 8,
    MOST_DOUBLINGS = 16,
    /* With more instructions between two hints, the thread was at work. */
    LONGEST_GAP = 1000,
    PAUSE_NANOSECONDS = 40
};

struct SpinSite {
    /* Rounds before a probe. That doubles when one finds nothing, as at a lock that is free. */
    UInt patience, rounds;
};

typedef struct {
    Bool is_on, has_failed;
    Bool is_from_start; /* of the turn */
    SpinSite *site;     /* that asked for it, or NULL */
    Addr ip;
    Bool is_thorough;
    UInt steps, visits;
    UInt period; /* 0 until the loop has closed */
    UWord states[LONGEST_LOOP];
} Probe;

static struct {
    Task *task;
    Probe probe;
    ULong hints, hint_limit, last_hint;
    Bool is_steady; /* each hint has come as long after the last as the one before */
} turn;

static WordFM *sites;    /* by address */
static WordFM *counters; /* addresses of the superblocks that count in memory */
/* It changes whenever a thread may have changed what another one spins on. */
static ULong epoch = 1;
static ULong turns_without_work;

static WordFM *map_made(WordFM **map)
{
    if (*map == NULL)
        *map = VG_(newFM)(VG_(malloc), "cgprof.spinning", VG_(free), NULL);
    return *map;
}

SpinSite *spinning_site_at(Addr address)
{
    UWord site = 0;
    VG_(lookupFM)(map_made(&sites), NULL, &site, address);
    return (SpinSite *)site;
}

void spinning_set_counts_in_memory(Addr address, Bool counts)
{
    if (counts)
        VG_(addToFM)(map_made(&counters), address, 0);
    else
        VG_(delFromFM)(map_made(&counters), NULL, NULL, address);
}

static void reset_probe(Probe *probe)
{
    probe->is_on = probe->has_failed = probe->is_from_start = False;
    probe->site = NULL;
    probe->steps = probe->visits = probe->period = 0;
}

Bool spinning_start_turn(Task *task)
{
    const ULong idle_rounds = turns_without_work / (tasks_queued_count() + 1);
    turn.task = task;
    turn.hints = 0;
    turn.hint_limit = (ULong)HINTS_IN_A_TURN << VG_MIN(idle_rounds, MOST_DOUBLINGS);
    turn.last_hint = checkpoints_progress();
    turn.is_steady = True;
    reset_probe(&turn.probe);
    return turn.probe.is_from_start = task->stuck_epoch != 0;
}

static void hint(UInt weight)
{
    if (!checkpoints_are_on() || turn.task == NULL)
        return;
    const ULong gap = checkpoints_progress() - turn.last_hint;
    turn.last_hint += gap;
    turn.is_steady &= gap == turn.task->hint_gap && gap <= LONGEST_GAP;
    turn.task->hint_gap = gap;
    turn.hints = weight + (gap <= LONGEST_GAP ? turn.hints : 0);
    if (!turn.is_steady)
        turn.hint_limit = HINTS_IN_A_TURN;
    if (turn.hints >= turn.hint_limit)
        checkpoints_stop_at_next();
}

void spinning_on_pause(Guest *guest)
{
    live = guest;
    deadlines_approach(PAUSE_NANOSECONDS);
    hint(1);
}

void spinning_note_empty_poll(void)
{
    hint(1);
}

void spinning_note_syscall(Syscall syscall)
{
    if (syscall == SYSCALL_SCHED_YIELD)
        hint(HINTS_IN_A_TURN);
    else
        turn.probe.has_failed = turn.probe.is_on;
}

void spinning_on_site(Guest *guest, SpinSite *site)
{
    if (turn.probe.is_on || ++site->rounds < site->patience)
        return;
    live = guest;
    site->rounds = 0;
    turn.probe.site = site;
    checkpoints_stop_at_next();
}

/* The words are mixed apart, since a chain through all of them would be slow. */
static UWord hash_registers(ThreadId tid)
{
    UWord words[(sizeof(Registers) - ARCH_FIRST_REGISTER_OFFSET) / sizeof(UWord)], hash = 0;
    VG_(get_shadow_regs_area)(tid, (UChar *)words, 0, ARCH_FIRST_REGISTER_OFFSET, sizeof words);
    for (UInt i = 0; i < COUNT_OF(words); i++)
        hash += hash_mix(hash_mix(0, i + 1), words[i]);
    return hash;
}

static Spin step(Probe *probe, ThreadId tid)
{
    const UWord state = hash_registers(tid);
    const Addr ip = VG_(get_IP)(tid);
    const UInt number = probe->steps++;
    if (probe->has_failed || VG_(lookupFM)(map_made(&counters), NULL, NULL, ip))
        return SPIN_NONE;
    if (number == 0)
        probe->ip = ip;
    else if (probe->period == 0 && state == probe->states[0])
        probe->period = number;
    /* One step more than two rounds, so that each turn ends at the next place in the loop. */
    if (probe->period != 0)
        return state != probe->states[number % probe->period] ? SPIN_NONE
               : number > 2 * probe->period                   ? SPIN_STUCK
                                                              : SPIN_UNKNOWN;
    probe->visits += ip == probe->ip;
    if (probe->is_thorough ? number == LONGEST_LOOP || probe->visits > MOST_VISITS
                           : number == LONGEST_USUAL_LOOP || probe->visits > 1)
        return SPIN_NONE;
    probe->states[number] = state;
    return SPIN_UNKNOWN;
}

static void learn(const Probe *probe, Spin spin)
{
    if (probe->site != NULL) {
        probe->site->patience =
            spin == SPIN_STUCK ? LEAST_PATIENCE : VG_MIN(2 * probe->site->patience, MOST_PATIENCE);
    } else if (spin == SPIN_STUCK && !probe->is_from_start && spinning_site_at(probe->ip) == NULL) {
        SpinSite *site = memory_permanent(sizeof *site);
        site->patience = LEAST_PATIENCE;
        VG_(addToFM)(sites, probe->ip, (UWord)site);
        valgrind_discard(probe->ip, 1);
    }
}

Spin spinning_judge(Bool is_thorough)
{
    Probe *probe = &turn.probe;
    if (probe->is_on || probe->site != NULL || turn.hints < turn.hint_limit) {
        if (!probe->is_on)
            probe->is_thorough = is_thorough || probe->site != NULL || probe->is_from_start;
        probe->is_on = True;
        const Spin spin = step(probe, turn.task->tid);
        if (spin != SPIN_UNKNOWN)
            learn(probe, spin);
        if (spin != SPIN_NONE)
            return spin;
        reset_probe(probe);
    }
    return turn.hints >= turn.hint_limit ? SPIN_HINTED : SPIN_NONE;
}

void spinning_end_turn(Spin spin)
{
    if (turn.task == NULL)
        return;
    const Bool stayed_stuck = spin == SPIN_STUCK && turn.probe.is_from_start;
    const Bool only_hinted = turn.task->state == TASK_READY && turn.hints > 0 && turn.is_steady &&
                             checkpoints_progress() - turn.last_hint <= LONGEST_GAP;
    turns_without_work = stayed_stuck || only_hinted ? turns_without_work + 1 : 0;
    epoch += !stayed_stuck;
    if (spin == SPIN_STUCK && turn.task->stuck_epoch != epoch)
        turn.task->places_untried = turn.probe.period;
    turn.task->places_untried -= turn.task->places_untried > 0;
    turn.task->has_spun = spin != SPIN_NONE;
    turn.task->stuck_epoch = spin == SPIN_STUCK ? epoch : 0;
    turn.task = NULL;
}

Bool spinning_any_is_queued(void)
{
    const Task *task = tasks_first_queued();
    while (task != NULL && !task->has_spun)
        task = task->next_queued;
    return task != NULL;
}

Bool spinning_all_are_stuck(void)
{
    const Task *task = tasks_first_queued();
    while (task != NULL && task->stuck_epoch == epoch && !task->is_signalled &&
           (task->places_untried == 0 || tasks_queued_count() == 1))
        task = task->next_queued;
    return task == NULL;
}
