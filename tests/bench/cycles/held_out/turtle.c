/* Follows random drawing commands with a table of moves, or with a switch. */
#include "../pair.h"

const char planted_cause[] = "indirect-mispredicts";

enum {
    COUNT = 250000
};
enum {
    NORTH,
    SOUTH,
    EAST,
    WEST,
    UP,
    DOWN,
    LEAP,
    RETREAT,
    COMMANDS
};
static uint8_t commands[COUNT];

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        commands[i] = random_next() % COMMANDS;
}

uint64_t fast(void)
{
    static const int8_t moves[COMMANDS][3] = {
        [NORTH] = {0, 1, 0}, [SOUTH] = {0, -1, 0}, [EAST] = {1, 0, 0}, [WEST] = {-1, 0, 0},
        [UP] = {0, 0, 1},    [DOWN] = {0, 0, -1},  [LEAP] = {2, 0, 1}, [RETREAT] = {-2, -1, 0}};
    int64_t x = 0, y = 0, z = 0;
    for (size_t i = 0; i < COUNT; i++) {
        x += moves[commands[i]][0];
        y += moves[commands[i]][1];
        z += moves[commands[i]][2];
    }
    return x * 1000003 + y * 1009 + z;
}

uint64_t slow(void)
{
    int64_t x = 0, y = 0, z = 0;
    for (size_t i = 0; i < COUNT; i++) {
        switch (commands[i]) {
        case NORTH:
            y++;
            break;
        case SOUTH:
            y--;
            break;
        case EAST:
            x++;
            break;
        case WEST:
            x--;
            break;
        case UP:
            z++;
            break;
        case DOWN:
            z--;
            break;
        case LEAP:
            x += 2;
            z++;
            break;
        case RETREAT:
            x -= 2;
            y--;
            break;
        }
    }
    return x * 1000003 + y * 1009 + z;
}
