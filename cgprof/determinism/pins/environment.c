#include "determinism/pins/environment.h"

#include "base/memory.h"
#include "options/options.h"

#define PRELOAD "LD_PRELOAD="

static const HChar *const fixed[] = {"HOME=/nonexistent", "LANG=C",
                                     "PATH=/usr/local/bin:/usr/bin:/bin", "TZ=UTC0"};

/* NULL if nothing is left. The core's preload is only for tools that replace functions, and its
 * path would make the loader's work depend on where cgprof is installed. */
static const HChar *without_valgrind(const HChar *variable)
{
    if (VG_(string_match)("VALGRIND_LIB=*", variable) ||
        VG_(string_match)("VALGRIND_LAUNCHER=*", variable))
        return NULL;
    if (!VG_(string_match)(PRELOAD "*/vgpreload_core-*", variable))
        return variable;
    const HChar *rest = VG_(strchr)(VG_(strstr)(variable, "/vgpreload_core-"), ':');
    return rest != NULL && rest[1] != '\0' ? memory_format(PRELOAD "%s", rest + 1) : NULL;
}

static Bool is_kept(const HChar *variable)
{
    HChar *name = memory_format("%s", variable);
    name[VG_(strcspn)(name, "=")] = '\0';
    Bool kept = False;
    for (Word i = 0; options.keep_env != NULL && i < VG_(sizeXA)(options.keep_env); i++)
        kept |= VG_(string_match)(ARRAY_AT(const HChar *, options.keep_env, i), name);
    VG_(free)(name);
    return kept;
}

static Bool has_name_of(XArray *list, const HChar *variable)
{
    for (Word i = 0; i < VG_(sizeXA)(list); i++) {
        if (VG_STREQN(VG_(strcspn)(variable, "=") + 1, ARRAY_AT(const HChar *, list, i), variable))
            return True;
    }
    return False;
}

static Int compare_variables(const void *a, const void *b)
{
    return VG_(strcmp)(*(const HChar *const *)a, *(const HChar *const *)b);
}

XArray *environment_pinned(HChar *const *given)
{
    const Bool is_first = options.inherited.execs == 0;
    XArray *list = array_new(sizeof(const HChar *));
    for (; *given != NULL; given++) {
        const HChar *variable = without_valgrind(*given);
        if (variable != NULL && (!is_first || is_kept(variable)))
            VG_(addToXA)(list, &variable);
    }
    if (!is_first)
        return list;
    for (UInt i = 0; i < COUNT_OF(fixed); i++) {
        if (!has_name_of(list, fixed[i]))
            VG_(addToXA)(list, &fixed[i]);
    }
    VG_(setCmpFnXA)(list, compare_variables);
    VG_(sortXA)(list);
    return list;
}
