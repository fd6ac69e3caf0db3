/* Timers in virtual time: interval timers, POSIX timers and timerfds.
 *
 * The kernel's own object is left unarmed. When a timer expires, the tool sends its signal or makes
 * its descriptor readable. */
#ifndef CGPROF_DETERMINISM_WAITS_TIMERS_H
#define CGPROF_DETERMINISM_WAITS_TIMERS_H

#include "determinism/time/deadlines.h"

typedef enum {
    TIMER_INTERVAL,
    TIMER_POSIX,
    TIMER_DESCRIPTOR
} TimerKind;

enum {
    INTERVAL_TIMER_REAL,
    INTERVAL_TIMER_VIRTUAL,
    INTERVAL_TIMER_PROFILE
};

typedef struct Timer Timer;
struct Timer {
    Deadline deadline;
    TimerKind kind;
    Int id; /* which interval timer, the kernel's id, or a descriptor for it */
    vki_clockid_t clock;
    vki_sigevent_t event; /* with a real thread id */
    ULong interval;
    ULong missed; /* expirations that the program has not been told of */
    Int overruns; /* those of the last signal that it received, but one */
    Bool is_lent, is_dormant;
    Timer *next;
};

typedef struct {
    ULong left, interval; /* `left` is 0 if it is off */
} TimerSetting;

/* Takes over the alarm that was set before an exec. */
void timers_init(void);
Timer *timer_new(TimerKind kind, Int id, vki_clockid_t clock);
void timer_delete(Timer *timer);
/* The three interval timers always exist. NULL if there is no such timer. */
Timer *timer_find(TimerKind kind, Int id);

TimerSetting timer_get(const Timer *timer);
/* NEVER turns it off. */
void timer_set(Timer *timer, ULong time, ULong interval);

/* The program receives the signal of a POSIX timer. Returns what that is to say. */
Int timer_take_overruns(Int id);

/* While no thread runs the scheduler, the kernel has to send the timers' signals. It does so no
 * sooner than after the delay. */
void timers_lend(ULong least_delay);
/* The same for the timers that outlive an exec. Call it last, once the profile is written. */
void timers_lend_for_exec(void);
/* Notes the alarm among what the next program inherits. */
void timers_before_exec(void);
/* After either. Virtual time catches up with each timer that has expired meanwhile. */
void timers_take_back(void);

/* A child shares its parent's timerfds, and runs their timers only once it waits for files. */
void timers_on_fork_in_child(void);
void timers_wake_dormant(void);

#endif
