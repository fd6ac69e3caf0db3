/* Opens a file, gives it to its reader, and says where an error is. */
#include "read/read.h"

#include "read/callgrind.h"

#include <inttypes.h>

bool read_profile(Profile *profile, const char *path, Error *error)
{
    Input input;
    if (!input_open(&input, path, error))
        return false;
    const bool ok = callgrind_read(profile, &input, error);
    if (!ok && input.line_number == 0)
        error_set(error, "%s is empty", input.name);
    else if (!ok)
        error_prefix(error, "%s:%" PRIu64, input.name, input.line_number);
    input_close(&input);
    return ok;
}
