/* The set of fatal signals. Faults such as SIGSEGV are not in it, since they cannot be delayed. */
#include "base/signals.h"

#include "base/memory.h"

sigset_t signals_fatal(void)
{
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT,   SIGABRT, SIGUSR1,
                                  SIGUSR2, SIGPIPE, SIGALRM,   SIGTERM, SIGXCPU,
                                  SIGXFSZ, SIGPROF, SIGVTALRM, SIGIO,   SIGPWR};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, numbers[i]);
    }
    return signals;
}

sigset_t signals_hold(void)
{
    const sigset_t signals = signals_fatal();
    sigset_t earlier;
    sigprocmask(SIG_BLOCK, &signals, &earlier);
    return earlier;
}

void signals_release(const sigset_t *earlier)
{
    sigprocmask(SIG_SETMASK, earlier, NULL);
}

bool signals_pending(void)
{
    const sigset_t fatal = signals_fatal();
    sigset_t pending;
    sigpending(&pending);
    sigandset(&pending, &pending, &fatal);
    return !sigisemptyset(&pending);
}
