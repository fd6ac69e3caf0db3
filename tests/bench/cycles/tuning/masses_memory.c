/* Sums one field of particles: from its own array, or from 96 MiB of structures. */
#include "../pair.h"

const char planted_cause[] = "bandwidth";

enum {
    COUNT = 3 << 19
};
typedef struct {
    uint32_t mass;
    float state[15];
} Particle;
static Particle *particles;
static uint32_t *masses;

void set_up(void)
{
    particles = allocate(COUNT * sizeof *particles);
    masses = allocate(COUNT * sizeof *masses);
    for (uint32_t i = 0; i < COUNT; i++)
        particles[i].mass = masses[i] = i;
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < COUNT; i++)
        sum += masses[i];
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < COUNT; i++)
        sum += particles[i].mass;
    return sum;
}
