/* Repeatable inputs for the drivers. Each driver takes one argument, the amount of work. */
#ifndef INPUTS_H
#define INPUTS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline uint32_t random_below(uint32_t bound)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((state >> 32) * bound >> 32);
}

/* One of 4096 words of two to nine letters, of which a few are common. Valid until the next call.
 */
static inline const char *random_word(void)
{
    static char word[10];
    uint64_t letters = (random_below(1U << random_below(13)) + 1) * 0x9e3779b97f4a7c15U;
    const int length = 2 + (int)(letters >> 61);
    for (int i = 0; i < length; i++, letters >>= 6)
        word[i] = "etaoinshrdlucmfw"[letters & 15];
    word[length] = '\0';
    return word;
}

/* Gradients, edges and noise, three bytes to a pixel. */
static inline void draw_picture(unsigned char *rgb, int width, int height)
{
    const int tile = 16 + (int)random_below(32);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, rgb += 3) {
            const int noise = (int)random_below(8);
            rgb[0] = (unsigned char)(x + noise);
            rgb[1] = (unsigned char)((x * x + y * y) / 256);
            rgb[2] = (unsigned char)((x + y) & tile ? 200 - noise : y / 2);
        }
}

static inline void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static inline int amount_of_work(int argc, char **argv)
{
    require(argc == 2 && atoi(argv[1]) > 0, "reading the amount of work");
    return atoi(argv[1]);
}

#endif
