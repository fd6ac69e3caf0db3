/* stb's JPEG encoder and decoder. */
#include "../inputs.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
    BYTES = WIDTH * HEIGHT * 3
};

static unsigned char picture[BYTES], file[BYTES];

static void append(void *length, void *data, int bytes)
{
    memcpy(file + *(int *)length, data, bytes);
    *(int *)length += bytes;
}

int main(int argc, char **argv)
{
    long total = 0;
    draw_picture(picture, WIDTH, HEIGHT);
    for (int rounds = amount_of_work(argc, argv); rounds > 0; rounds--) {
        int length = 0, width, height, channels;
        stbi_write_jpg_to_func(append, &length, WIDTH, HEIGHT, 3, picture, 95 - rounds % 10);
        unsigned char *read = stbi_load_from_memory(file, length, &width, &height, &channels, 3);
        require(read != NULL, "decoding");
        total += length + read[BYTES / 2];
        free(read);
    }
    printf("%ld\n", total);
    return 0;
}
