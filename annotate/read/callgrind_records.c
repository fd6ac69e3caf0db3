/* The records of docs/format.md: what cgprof adds to the callgrind format. */
#include "cgprof_format.h"
#include "read/callgrind_state.h"
#include "read/scan.h"

#include <inttypes.h>

static bool read_format(CallgrindReader *reader, const char *fields)
{
    uint64_t version = 0;
    if (!scan_number(&fields, &version))
        return scan_failed(fields, "a format version", reader->error);
    if (version > CGPROF_FORMAT_VERSION)
        return FAIL(reader->error,
                    "the profile has format version %" PRIu64
                    ", and this cgprof reads up to %d. Use a newer cgprof.",
                    version, CGPROF_FORMAT_VERSION);
    reader->part.own = true;
    return true;
}

static bool read_open(CallgrindReader *reader, const char *fields)
{
    (void)fields;
    reader->call.open = true;
    return true;
}

static const struct {
    const char *name;
    bool (*read)(CallgrindReader *reader, const char *fields);
} records[] = {
    {CGPROF_RECORD_FORMAT, read_format},
    {CGPROF_RECORD_OPEN, read_open},
};

bool callgrind_record(CallgrindReader *reader, const char *record)
{
    for (size_t i = 0; i < COUNT_OF(records); i++)
        if (scan_word(&record, records[i].name))
            return records[i].read(reader, record);
    return true;
}
