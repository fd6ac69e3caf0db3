#include "options/allocator.h"

#include "arch.h"
#include "base/memory.h"

/* A C++ name has commas too, but what follows its last one is never a bare word or number. */
static Bool is_setting(const HChar *text)
{
    const SizeT word = VG_(strspn)(text, "abcdefghijklmnopqrstuvwxyz0123456789");
    return text[word] == '=' || text[word] == '\0';
}

static UChar *field_for(Allocator *allocator, const HChar *setting, Bool only_frees)
{
    if (VG_(string_match)("block=*", setting))
        return &allocator->block;
    if (only_frees)
        return NULL;
    return VG_(string_match)("size=*", setting)     ? &allocator->size
           : VG_(string_match)("count=*", setting)  ? &allocator->count
           : VG_(string_match)("result=*", setting) ? &allocator->result
                                                    : NULL;
}

const HChar *allocator_parse(const HChar *value, Bool only_frees, const HChar **glob,
                             Allocator *allocator)
{
    HChar *name = memory_format("%s", value);
    *glob = name;
    *allocator = (Allocator){.kind = ALLOCATOR_DECLARED};
    UInt used = 0; /* a bit for each argument, from bit 0 */
    for (HChar *comma; (comma = VG_(strrchr)(name, ',')) != NULL && is_setting(comma + 1);) {
        UChar *field = field_for(allocator, comma + 1, only_frees);
        if (field == NULL)
            return only_frees ? "only block=N can follow the name"
                              : "only size=N, count=N, block=N and result=N can follow the name";
        const HChar *number = VG_(strchr)(comma, '=') + 1;
        const UInt index = (UInt)(number[0] - '1');
        if (index >= ARCH_CALL_ARGUMENTS || number[1] != '\0')
            return "an argument's number must be from 1 to " VG_STRINGIFY(ARCH_CALL_ARGUMENTS);
        if (*field != 0 || (used >> index & 1))
            return "a key or an argument is named twice";
        *field = index + 1;
        used |= 1U << index;
        *comma = '\0';
    }
    UChar *needed = only_frees ? &allocator->block : &allocator->size;
    if (*needed == 0)
        *needed = __builtin_ctz(~used) + 1;
    return name[0] != '\0' ? NULL : "the pattern is empty";
}
