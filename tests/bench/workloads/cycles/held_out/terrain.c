/* stb's Perlin noise and resampling filters make a height map and scale it: numeric code. */
#include "../inputs.h"

#define STB_PERLIN_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>
#include <stb/stb_perlin.h>

enum {
    SIDE = 96,
    LARGE = 250,
    SMALL = 70
};

int main(int argc, char **argv)
{
    static float heights[SIDE * SIDE], large[LARGE * LARGE], small[SMALL * SMALL];
    double total = 0;
    for (int rounds = amount_of_work(argc, argv); rounds > 0; rounds--) {
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                heights[y * SIDE + x] =
                    stb_perlin_ridge_noise3(x / 23.0f, y / 23.0f, rounds / 7.0f, 2, 0.5f, 1, 4);
        require(stbir_resize_float(heights, SIDE, SIDE, 0, large, LARGE, LARGE, 0, 1), "enlarging");
        require(stbir_resize_float(large, LARGE, LARGE, 0, small, SMALL, SMALL, 0, 1), "reducing");
        total += small[SMALL * SMALL / 2];
    }
    printf("%.4g\n", total);
    return 0;
}
