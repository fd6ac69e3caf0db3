/* Scores records by 512 generated rules: each rule on a batch, or all rules on each record. */
#include "../pair.h"

const char planted_cause[] = "code-misses";

enum {
    COUNT = 256,
    BATCH = 64,
    FIELDS = 24
};
typedef struct {
    uint32_t fields[FIELDS];
} Record;
static Record records[COUNT];

#define TERM(n, k)                                                                                 \
    ((record->fields[k] ^ ((n)*40503U + (k)*977U)) &                                               \
     (record->fields[((n) + (k)) % FIELDS] + (n)*31U + (k)))
#define TERMS(n, k) (TERM(n, k) + TERM(n, (k) + 1) + TERM(n, (k) + 2) + TERM(n, (k) + 3))
#define DEFINE_RULE(n)                                                                             \
    SEPARATE static uint32_t rule_##n(const Record *record, const Record *end)                     \
    {                                                                                              \
        uint32_t score = 0;                                                                        \
        for (; record < end; record++)                                                             \
            score += TERMS(n, 0) + TERMS(n, 4) + TERMS(n, 8) + TERMS(n, 12);                       \
        return score;                                                                              \
    }
TIMES_512(DEFINE_RULE)

SEPARATE static uint32_t score_in_batches(size_t batch)
{
    uint32_t score = 0;
    for (const Record *first = records; first < records + COUNT; first += batch) {
#define APPLY_RULE(n) score += rule_##n(first, first + batch);
        TIMES_512(APPLY_RULE)
    }
    return score;
}

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        for (size_t k = 0; k < FIELDS; k++)
            records[i].fields[k] = random_next();
}

uint64_t fast(void)
{
    return score_in_batches(BATCH);
}

uint64_t slow(void)
{
    return score_in_batches(1);
}
