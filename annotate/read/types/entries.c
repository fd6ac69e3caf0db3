/* Attributes of DWARF entries, and the way from a type to the pointers inside it. */
#include "base/text.h"
#include "read/types/state.h"

const char *entry_name(Dwarf_Die *entry)
{
    const char *name = dwarf_diename(entry);
    return name != NULL ? name : "";
}

bool entry_type(Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type) != NULL;
}

bool entry_number(Dwarf_Die *entry, unsigned name, uint64_t *number)
{
    Dwarf_Attribute attribute;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), number) == 0;
}

bool entry_is_record(Dwarf_Die *entry)
{
    const int tag = dwarf_tag(entry);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool entry_member_offset(Dwarf_Die *entry, uint64_t *offset)
{
    const int tag = dwarf_tag(entry);
    *offset = 0;
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
        dwarf_hasattr(entry, DW_AT_declaration))
        return false;
    /* A virtual base has an expression here. */
    return !dwarf_hasattr(entry, DW_AT_data_member_location) ||
           (!dwarf_hasattr(entry, DW_AT_virtuality) &&
            entry_number(entry, DW_AT_data_member_location, offset));
}

bool entry_template_type(Dwarf_Die *entry, const char *name, Dwarf_Die *type)
{
    static const unsigned links[] = {DW_AT_abstract_origin, DW_AT_specification};
    Dwarf_Die holder = *entry, child;
    for (size_t i = 0; i <= COUNT_OF(links); i++) {
        FOR_EACH_CHILD (child, &holder) {
            if (dwarf_tag(&child) == DW_TAG_template_type_parameter &&
                strcmp(entry_name(&child), name) == 0)
                return entry_type(&child, type);
        }
        Dwarf_Attribute link;
        if (i < COUNT_OF(links) && dwarf_attr(&holder, links[i], &link) != NULL &&
            dwarf_formref_die(&link, &holder) == NULL)
            return false;
    }
    return false;
}

bool type_resolve(BinaryTypes *types, Dwarf_Die *type)
{
    Dwarf_Attribute link;
    StringId id;
    if (dwarf_peel_type(type, type) != 0 || (dwarf_attr(type, DW_AT_signature, &link) != NULL &&
                                             dwarf_formref_die(&link, type) == NULL))
        return false;
    if (dwarf_hasattr(type, DW_AT_declaration)) {
        if (!interner_find(&types->record_names, entry_name(type), &id) ||
            types->records.items[id.index].addr == NULL)
            return false;
        *type = types->records.items[id.index];
    }
    /* libstdc++ keeps the value of a node in an array of bytes. */
    Dwarf_Die value;
    if (text_starts_with(entry_name(type), "__aligned_") &&
        entry_template_type(type, "_Tp", &value) && dwarf_peel_type(&value, &value) == 0)
        *type = value;
    return true;
}

uint64_t type_size(BinaryTypes *types, Dwarf_Die type)
{
    Dwarf_Word size = 0;
    return type_resolve(types, &type) && dwarf_aggregate_size(&type, &size) == 0 &&
                   size <= INT64_MAX
               ? size
               : 0;
}

static bool load_pointer(BinaryTypes *types, Dwarf_Die type, uint64_t offset, int depth,
                         Dwarf_Die *pointee);

/* The members of a union have to agree. */
// NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it
static bool load_member(BinaryTypes *types, Dwarf_Die *record, uint64_t offset, int depth,
                        Dwarf_Die *pointee)
{
    bool found = false;
    Dwarf_Die member, type, other;
    FOR_EACH_CHILD (member, record) {
        uint64_t start = 0;
        if (!entry_member_offset(&member, &start) || start > offset || !entry_type(&member, &type))
            continue;
        const uint64_t size = type_size(types, type);
        if ((size != 0 && offset - start >= size) ||
            !load_pointer(types, type, offset - start, depth + 1, &other))
            continue;
        if (found && other.addr != pointee->addr)
            return false;
        *pointee = other;
        found = true;
    }
    /* Rust's RawVec has a pointer to bytes. */
    if (found && text_starts_with(entry_name(record), "RawVec<"))
        return entry_template_type(record, "T", pointee);
    return found;
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it
static bool load_pointer(BinaryTypes *types, Dwarf_Die type, uint64_t offset, int depth,
                         Dwarf_Die *pointee)
{
    if (depth > MAX_NESTING || !type_resolve(types, &type))
        return false;
    const int tag = dwarf_tag(&type);
    if (tag == DW_TAG_array_type) {
        const uint64_t size = entry_type(&type, &type) ? type_size(types, type) : 0;
        return size != 0 && load_pointer(types, type, offset % size, depth + 1, pointee);
    }
    if (entry_is_record(&type))
        return load_member(types, &type, offset, depth, pointee);
    return (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
            tag == DW_TAG_rvalue_reference_type) &&
           offset % sizeof(uint64_t) == 0 && entry_type(&type, pointee) &&
           type_size(types, *pointee) != 0;
}

bool type_load_pointer(BinaryTypes *types, Pointee address, Pointee *loaded)
{
    loaded->offset = 0;
    return load_pointer(types, address.type, (uint64_t)address.offset, 0, &loaded->type);
}
