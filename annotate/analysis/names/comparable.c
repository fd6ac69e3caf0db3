/* Valgrind leaves a name mangled if it has a suffix that its demangler does not know, such as
 * .llvm.N. So suffixes go first, and the hashes that demangling uncovers go last. */
#include "analysis/names/comparable.h"

#include "analysis/names/spellings.h"
#include "base/memory.h"
#include "base/text.h"

#include <libiberty/demangle.h>
#include <stdlib.h>
#include <string.h>

static bool consists_of(const char *text, const char *characters)
{
    return *text != '\0' && text[strspn(text, characters)] == '\0';
}

static void drop_number_after(char *name, char mark)
{
    char *last = strrchr(name, mark);
    if (last != NULL && last > name && consists_of(last + 1, "0123456789"))
        *last = '\0';
}

void name_drop_ordinal(char *name)
{
    drop_number_after(name, '~');
}

static void drop_padding(char *name)
{
    if (!text_starts_with(name, "0x") || !consists_of(name + 2, "0123456789abcdef"))
        return;
    const char *digits = name + 2;
    while (digits[0] == '0' && digits[1] != '\0')
        digits++;
    memmove(name + 2, digits, strlen(digits) + 1);
}

char *comparable_function_name(const char *name)
{
    char *plain = stable_function_name(name);
    drop_number_after(plain, '\'');
    drop_padding(plain);
    if (!text_starts_with(plain, "_Z") && !text_starts_with(plain, "_R"))
        return plain;
    char *demangled = cplus_demangle(plain, DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI);
    if (demangled == NULL)
        return plain;
    free(plain);
    char *stable = stable_function_name(demangled);
    free(demangled);
    return stable;
}
