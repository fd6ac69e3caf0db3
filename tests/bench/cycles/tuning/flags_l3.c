/* Looks up a flag of random users: in an array of flags, or in their 6 MiB of records. */
#include "../pair.h"

const char planted_cause[] = "cache-misses";

enum {
    USERS = 98304,
    ROUNDS = 8
};
typedef struct {
    uint8_t active;
    char name[63];
} User;
static User *users;
static uint8_t active[USERS];
static const uint32_t *queries;

void set_up(void)
{
    users = allocate(USERS * sizeof *users);
    queries = random_order(USERS);
    for (size_t i = 0; i < USERS; i++)
        users[i].active = active[i] = random_next() & 1;
}

uint64_t fast(void)
{
    uint64_t count = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < USERS; i++)
            count += active[queries[i]];
    return count;
}

uint64_t slow(void)
{
    uint64_t count = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < USERS; i++)
            count += users[queries[i]].active;
    return count;
}
