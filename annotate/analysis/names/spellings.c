/* Allocates the room that the shared headers ask for. */
#include "analysis/names/spellings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static char *room_for(const char *name)
{
    return memory_zeroed(strlen(name) + 1, 1);
}

char *stable_function_name(const char *name)
{
    char *stable = room_for(name);
    cgprof_stable_name(stable, name);
    return stable;
}

char *short_function_name(const char *name)
{
    char *brief = room_for(name);
    cgprof_short_name(brief, name);
    return brief;
}

CgprofName spellings_make(const char *full)
{
    return cgprof_name(full, room_for(full));
}

void spellings_free(CgprofName name)
{
    free((char *)name.brief);
}

CgprofMatch name_match(const char *pattern, const char *full)
{
    const CgprofName name = spellings_make(full);
    const CgprofMatch match = cgprof_function_match(pattern, name);
    spellings_free(name);
    return match;
}

bool name_is_scoped(const char *name)
{
    char *short_name = short_function_name(name);
    const bool is_scoped = strstr(short_name, "::") != NULL;
    free(short_name);
    return is_scoped;
}

bool name_is_cold_part(const char *name)
{
    return strstr(name, ".cold") != NULL;
}

bool name_is_fragment(const char *name)
{
    return name_is_cold_part(name) || strstr(name, ".part.") != NULL;
}
