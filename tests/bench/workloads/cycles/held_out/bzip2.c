/* libbzip2 compresses a text and restores it. */
#include "../inputs.h"

#include <bzlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    const unsigned length = 10000 * amount_of_work(argc, argv), room = length + 1000;
    char *text = malloc(room), *packed = malloc(room), *restored = malloc(room);
    for (char *end = text; end < text + length;) {
        end = stpcpy(end, random_word());
        *end++ = random_below(12) == 0 ? '\n' : ' ';
    }
    unsigned packed_length = room, restored_length = room;
    require(BZ2_bzBuffToBuffCompress(packed, &packed_length, text, length, 9, 0, 0) == BZ_OK,
            "compressing");
    require(BZ2_bzBuffToBuffDecompress(restored, &restored_length, packed, packed_length, 0, 0) ==
                BZ_OK,
            "restoring");
    require(memcmp(text, restored, length) == 0, "the round trip");
    printf("%u\n", packed_length);
    return 0;
}
