/* A CRC from tables in L1, four bytes to a step or one. */
#include "../pair.h"

#include <string.h>

const char planted_cause[] = "dependency-chain";

enum {
    BYTES = 16384,
    ROUNDS = 48
};
static uint32_t tables[4][256];
static uint8_t data[BYTES];

void set_up(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (size_t table = 0; table < 4; table++) {
            for (int bit = 0; bit < 8; bit++)
                crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
            tables[table][byte] = crc;
        }
    }
    for (size_t i = 0; i < BYTES; i++)
        data[i] = random_next();
}

uint64_t fast(void)
{
    uint32_t crc = ~0U;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i += 4) {
            uint32_t word;
            memcpy(&word, &data[i], sizeof word);
            word ^= crc;
            crc = tables[3][word & 255] ^ tables[2][word >> 8 & 255] ^ tables[1][word >> 16 & 255] ^
                  tables[0][word >> 24];
        }
    return crc;
}

uint64_t slow(void)
{
    uint32_t crc = ~0U;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i++)
            crc = crc >> 8 ^ tables[0][(crc ^ data[i]) & 255];
    return crc;
}
