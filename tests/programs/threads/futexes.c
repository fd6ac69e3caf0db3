/* Each futex operation, and the locks of libc that need the rarer ones. */
#define _GNU_SOURCE
#include <linux/futex.h>
#include <semaphore.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "threads/cases.h"

static uint32_t word, second;
static pthread_mutex_t mutex;

static long futex(uint32_t *address, int operation, uint32_t value, uintptr_t limit, uint32_t third)
{
    return syscall(SYS_futex, address, operation | FUTEX_PRIVATE_FLAG, value, limit, &second,
                   third);
}

static void *wait_for_bits(void *bits)
{
    return result_of(futex(&word, FUTEX_WAIT_BITSET, 0, 0, *(const uint32_t *)bits));
}

static void refusals_and_time_outs(void)
{
    const struct timespec moment = {0, 1000000}, invalid = {0, -1}, end = soon(CLOCK_REALTIME);
    SHOW(futex(&word, FUTEX_WAIT, 1, 0, 0));
    SHOW(futex(&word, FUTEX_WAIT, 0, (uintptr_t)&moment, 0));
    SHOW(futex(&word, FUTEX_WAIT, 0, (uintptr_t)&invalid, 0));
    SHOW(futex(&word, FUTEX_WAIT_BITSET | FUTEX_CLOCK_REALTIME, 0, (uintptr_t)&end, ~0U));
    SHOW(futex(&word, FUTEX_WAIT_BITSET, 0, 0, 0));
    SHOW(futex(NULL, FUTEX_WAIT, 0, 0, 0));
    SHOW(futex((uint32_t *)((char *)&word + 1), FUTEX_WAKE, 1, 0, 0));
    SHOW(futex(&word, FUTEX_WAKE, 1, 0, 0));
    SHOW(futex(&word, FUTEX_UNLOCK_PI, 0, 0, 0));
}

static void waking_and_moving(void)
{
    uint32_t bits[] = {1, 2, 2, 4, 4, 4};
    pthread_t threads[6];
    for (int i = 0; i < 6; i++)
        threads[i] = start(wait_for_bits, &bits[i]);
    settle();
    SHOW(futex(&word, FUTEX_WAKE_BITSET, 9, 0, 2));
    SHOW(futex(&word, FUTEX_CMP_REQUEUE, 1, 2, 7));
    SHOW(futex(&word, FUTEX_CMP_REQUEUE, 1, 2, 0));
    SHOW(futex(&word, FUTEX_WAKE_OP, 9, 9, FUTEX_OP(FUTEX_OP_ADD, -3, FUTEX_OP_CMP_GT, 0)));
    SHOW((int32_t)second);
    SHOW(futex(&word, FUTEX_WAKE_OP, 9, 1,
               FUTEX_OP((FUTEX_OP_ANDN | (uint32_t)FUTEX_OP_OPARG_SHIFT), 4, FUTEX_OP_CMP_LT, 0)));
    SHOW((int32_t)second);
    SHOW(futex(&second, FUTEX_WAKE, 9, 0, 0));
    for (int i = 0; i < 6; i++)
        SHOW(join(threads[i]));
    second = 0;
}

static void *wait_to_be_given_lock(void *unused)
{
    (void)unused;
    const long result = futex(&word, FUTEX_WAIT_REQUEUE_PI, 0, 0, 0);
    const int is_owner = (second & FUTEX_TID_MASK) == (uint32_t)gettid();
    return result_of(result + futex(&second, FUTEX_UNLOCK_PI, 0, 0, 0) + is_owner);
}

static void moving_to_a_lock(void)
{
    const pthread_t first = start(wait_to_be_given_lock, NULL),
                    other = start(wait_to_be_given_lock, NULL);
    settle();
    SHOW(futex(&second, FUTEX_TRYLOCK_PI, 0, 0, 0));
    SHOW(futex(&second, FUTEX_LOCK_PI, 0, 0, 0));
    SHOW(futex(&word, FUTEX_CMP_REQUEUE_PI, 1, 9, 0));
    SHOW(futex(&second, FUTEX_UNLOCK_PI, 0, 0, 0));
    SHOW(join(first) + join(other));
    SHOW(second);
}

static void *lock_and_end(void *unused)
{
    pthread_mutex_lock(&mutex);
    settle();
    settle();
    return unused;
}

static void *lock_in_time(void *unused)
{
    (void)unused;
    const struct timespec end = soon(CLOCK_REALTIME);
    return result_of(pthread_mutex_timedlock(&mutex, &end));
}

static void owner_ends(int protocol)
{
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setprotocol(&kind, protocol);
    pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&mutex, &kind);
    const pthread_t owner = start(lock_and_end, NULL);
    settle();
    SHOW(pthread_mutex_lock(&mutex));
    SHOW(pthread_mutex_consistent(&mutex));
    SHOW(join(start(lock_in_time, NULL)));
    SHOW(pthread_mutex_unlock(&mutex));
    join(owner);
    join(start(lock_and_end, NULL));
    SHOW(pthread_mutex_lock(&mutex));
    SHOW(pthread_mutex_unlock(&mutex));
}

static void *take(void *semaphore)
{
    return result_of(sem_wait(semaphore));
}

/* The thread starts to wait before there is another process. */
static void shared_with_a_child(void)
{
    sem_t *semaphore =
        mmap(NULL, sizeof *semaphore, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sem_init(semaphore, 1, 0);
    const pthread_t taker = start(take, semaphore);
    settle();
    if (fork() == 0)
        _exit(sem_post(semaphore));
    SHOW(join(taker));
    SHOW(wait(NULL) > 0);
    const struct timespec end = soon(CLOCK_REALTIME);
    SHOW(sem_timedwait(semaphore, &end));
}

int main(int count, char **arguments)
{
    (void)arguments;
    refusals_and_time_outs();
    waking_and_moving();
    moving_to_a_lock();
    owner_ends(PTHREAD_PRIO_NONE);
    owner_ends(PTHREAD_PRIO_INHERIT);
    if (count > 1)
        shared_with_a_child();
    return 0;
}
