/* Tells plain, gzip and zstd input apart by its first bytes, and unpacks it a block at a time. */
#include "read/input/bytes.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

enum {
    MAGIC_BYTES = 4,
    PACKED_BYTES = 64 << 10,
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
    /* Input is a decompression bomb once it has passed both of these. */
    MAX_EXPANSION = 500,
    FREE_BYTES = 32 << 20
};

typedef enum {
    PACKING_UNKNOWN,
    PACKING_NONE,
    PACKING_GZIP,
    PACKING_ZSTD
} Packing;

struct ByteStream {
    int descriptor;
    Packing packing;
    uint64_t size, taken, unpacked;
    bool at_end;    /* of the file */
    bool in_member; /* a gzip member or a zstd frame is unfinished */
    z_stream gzip;
    ZSTD_DStream *zstd;
    size_t start, end; /* the unused bytes of `packed` */
    unsigned char packed[PACKED_BYTES];
};

ByteStream *bytes_open(int descriptor)
{
    ByteStream *stream = memory_zeroed(1, sizeof *stream);
    struct stat status;
    stream->descriptor = descriptor;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        stream->size = (uint64_t)status.st_size;
    return stream;
}

void bytes_close(ByteStream *stream)
{
    if (stream->packing == PACKING_GZIP)
        inflateEnd(&stream->gzip);
    ZSTD_freeDStream(stream->zstd);
    close(stream->descriptor);
    free(stream);
}

uint64_t bytes_taken(const ByteStream *stream)
{
    return stream->taken;
}

uint64_t bytes_size(const ByteStream *stream)
{
    return stream->size;
}

static bool read_file(ByteStream *stream, void *bytes, size_t *count, Error *error)
{
    const ssize_t got =
        stream->at_end ? 0 : TEMP_FAILURE_RETRY(read(stream->descriptor, bytes, *count));
    if (got < 0)
        return FAIL(error, "cannot read it: %s", strerror(errno));
    *count = (size_t)got;
    stream->taken += *count;
    stream->at_end = got == 0;
    return true;
}

static bool read_packed(ByteStream *stream, Error *error)
{
    if (stream->start == stream->end)
        stream->start = stream->end = 0;
    size_t count = PACKED_BYTES - stream->end;
    if (!read_file(stream, stream->packed + stream->end, &count, error))
        return false;
    stream->end += count;
    return true;
}

static bool find_packing(ByteStream *stream, Error *error)
{
    while (stream->end < MAGIC_BYTES && !stream->at_end)
        if (!read_packed(stream, error))
            return false;
    uint32_t magic = 0;
    memcpy(&magic, stream->packed, sizeof magic);
    stream->packing = PACKING_NONE;
    if (memcmp(stream->packed, "\x1f\x8b", 2) == 0) {
        stream->packing = PACKING_GZIP;
        if (inflateInit2(&stream->gzip, GZIP_WINDOW_BITS) != Z_OK)
            memory_exhausted();
    } else if (magic == ZSTD_MAGICNUMBER ||
               (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START) {
        stream->packing = PACKING_ZSTD;
        stream->zstd = ZSTD_createDStream();
        if (stream->zstd == NULL)
            memory_exhausted();
    }
    return true;
}

static bool unpack_gzip(ByteStream *stream, ZSTD_outBuffer *out, Error *error)
{
    z_stream *gzip = &stream->gzip;
    if (!stream->in_member)
        inflateReset(gzip);
    gzip->next_in = stream->packed + stream->start;
    gzip->avail_in = (uInt)(stream->end - stream->start);
    gzip->next_out = out->dst;
    gzip->avail_out = (uInt)out->size;
    const int status = inflate(gzip, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return FAIL(error, "cannot unpack the gzip data: %s",
                    gzip->msg != NULL ? gzip->msg : zError(status));
    stream->start = stream->end - gzip->avail_in;
    stream->in_member = status != Z_STREAM_END;
    out->pos = out->size - gzip->avail_out;
    return true;
}

static bool unpack_zstd(ByteStream *stream, ZSTD_outBuffer *out, Error *error)
{
    ZSTD_inBuffer in = {stream->packed, stream->end, stream->start};
    const size_t status = ZSTD_decompressStream(stream->zstd, out, &in);
    if (ZSTD_isError(status))
        return FAIL(error, "cannot unpack the zstd data: %s", ZSTD_getErrorName(status));
    stream->start = in.pos;
    stream->in_member = status != 0;
    return true;
}

/* Goes on until it has some bytes, or the last member has ended. */
static bool unpack(ByteStream *stream, ZSTD_outBuffer *out, Error *error)
{
    while (out->pos == 0) {
        if (stream->start == stream->end && !read_packed(stream, error))
            return false;
        const bool drained = stream->start == stream->end;
        if (drained && !stream->in_member)
            return true;
        if (!(stream->packing == PACKING_GZIP ? unpack_gzip : unpack_zstd)(stream, out, error))
            return false;
        if (drained && stream->in_member && out->pos == 0)
            return FAIL(error, "the compressed data is cut off. Copy the file again.");
    }
    stream->unpacked += out->pos;
    const uint64_t used = stream->taken - (stream->end - stream->start);
    if (stream->unpacked > FREE_BYTES && stream->unpacked / MAX_EXPANSION > used)
        return FAIL(error,
                    "it unpacks to more than %d times its size. If it really is a profile, unpack "
                    "it first.",
                    MAX_EXPANSION);
    return true;
}

bool bytes_read(ByteStream *stream, char *bytes, size_t *count, Error *error)
{
    if (stream->packing == PACKING_UNKNOWN && !find_packing(stream, error))
        return false;
    if (stream->packing != PACKING_NONE) {
        ZSTD_outBuffer out = {bytes, *count, 0};
        const bool ok = unpack(stream, &out, error);
        *count = out.pos;
        return ok;
    }
    if (stream->start == stream->end)
        return read_file(stream, bytes, count, error);
    if (*count > stream->end - stream->start)
        *count = stream->end - stream->start;
    memcpy(bytes, stream->packed + stream->start, *count);
    stream->start += *count;
    return true;
}
