#include "symbolize/names.h"

#include "base/memory.h"
#include "cgprof_format.h"

#include <dwarf.h>
#include <libiberty/demangle.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_REFERENCES = 16
};

static const char *text_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

/* Only the declaration stands in its class or namespace. */
static Dwarf_Die declaration_of(Dwarf_Die die)
{
    Dwarf_Attribute link;
    for (int i = 0; i < MAX_REFERENCES; i++) {
        Dwarf_Die next;
        if ((dwarf_attr(&die, DW_AT_abstract_origin, &link) == NULL &&
             dwarf_attr(&die, DW_AT_specification, &link) == NULL) ||
            dwarf_formref_die(&link, &next) == NULL)
            break;
        die = next;
    }
    return die;
}

/* Steps down to the child that is, or holds, the entry at this offset. */
static bool descend(Dwarf_Die *scope, Dwarf_Off offset)
{
    Dwarf_Die next;
    if (dwarf_child(scope, scope) != 0)
        return false;
    while (dwarf_siblingof(scope, &next) == 0 && dwarf_dieoffset(&next) <= offset)
        *scope = next;
    return true;
}

static void write_scope(FILE *out, Dwarf_Die *scope)
{
    const char *name = text_of(scope, DW_AT_name);
    const int tag = dwarf_tag(scope);
    if (name != NULL)
        fprintf(out, "%s::", name);
    else if (tag == DW_TAG_namespace)
        fputs("(anonymous namespace)::", out);
    else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type)
        fputs("{lambda}::", out);
}

static bool is_c(Dwarf_Die *unit)
{
    const int language = dwarf_srclang(unit);
    return language == DW_LANG_C89 || language == DW_LANG_C || language == DW_LANG_C99 ||
           language == DW_LANG_C11;
}

/* gcc leaves the linkage name out where no other file could need it, as for a lambda. */
static char *name_from_scopes(Dwarf_Die *function)
{
    Dwarf_Die declaration = declaration_of(*function), scope;
    const Dwarf_Off offset = dwarf_dieoffset(&declaration);
    const char *name = text_of(function, DW_AT_name);
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    if (dwarf_diecu(&declaration, &scope, NULL, NULL) != NULL && !is_c(&scope)) {
        while (descend(&scope, offset) && dwarf_dieoffset(&scope) < offset)
            write_scope(out, &scope);
    }
    fputs(name != NULL ? name : CGPROF_UNKNOWN_NAME, out);
    return memory_stream_close(&text);
}

char *qualified_name(Dwarf_Die *function)
{
    const char *symbol = text_of(function, DW_AT_linkage_name);
    if (symbol == NULL)
        symbol = text_of(function, DW_AT_MIPS_linkage_name);
    char *name =
        symbol != NULL ? cplus_demangle(symbol, DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI) : NULL;
    return name != NULL ? name : name_from_scopes(function);
}
