#include "determinism/time/outside.h"

#include "runtime/process/process.h"

#define NOTICEABLE (50 * MILLISECOND)

enum {
    ROUNDS_OF_A_LOOP = 8
};

static ULong lag;
/* Waits that followed a reading of the clock, since virtual time last moved noticeably. */
static UInt rounds;
static ULong readings_before;
static Bool has_relatives;

void outside_init(void)
{
    has_relatives = !process_is_first();
}

Moment outside_moment(void)
{
    return (Moment){clocks_now(), clocks_real(VKI_CLOCK_MONOTONIC)};
}

Bool outside_has_relatives(void)
{
    return has_relatives;
}

void outside_on_fork(void)
{
    has_relatives = True;
}

static ULong lag_after(Moment start)
{
    const Moment end = outside_moment();
    const ULong owed = lag + (end.real_time - start.real_time);
    return owed - VG_MIN(owed, end.time - start.time);
}

void outside_time_has_passed(Moment start)
{
    lag = VG_MIN(lag, lag_after(start));
    if (clocks_now() - start.time >= NOTICEABLE)
        lag = rounds = 0;
}

void outside_ended_wait(Moment start, ULong deadline, Bool is_for_relative)
{
    lag = lag_after(start);
    rounds += clocks_reading_count() != readings_before;
    readings_before = clocks_reading_count();
    if (clocks_now() - start.time >= NOTICEABLE)
        rounds = 0;
    const Bool is_due = is_for_relative ? (rounds >= ROUNDS_OF_A_LOOP && lag >= NOTICEABLE) ||
                                              (rounds >= 2 && lag >= clocks_until(deadline))
                                        : lag >= NOTICEABLE;
    if (!is_due)
        return;
    clocks_follow_real_clock(lag);
    lag = 0;
}
