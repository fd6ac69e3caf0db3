/* stb's PNG encoder and decoder: filters and the deflate compressor. */
#include "../inputs.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum {
    WIDTH = 192,
    HEIGHT = 128
};

int main(int argc, char **argv)
{
    static unsigned char picture[WIDTH * HEIGHT * 3];
    long total = 0;
    for (int rounds = amount_of_work(argc, argv); rounds > 0; rounds--) {
        int bytes, width, height, channels;
        draw_picture(picture, WIDTH, HEIGHT);
        unsigned char *file = stbi_write_png_to_mem(picture, 0, WIDTH, HEIGHT, 3, &bytes);
        unsigned char *read = stbi_load_from_memory(file, bytes, &width, &height, &channels, 3);
        require(read != NULL && memcmp(read, picture, sizeof picture) == 0, "the round trip");
        total += bytes;
        free(read);
        free(file);
    }
    printf("%ld\n", total);
    return 0;
}
