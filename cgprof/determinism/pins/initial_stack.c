#include "determinism/pins/initial_stack.h"

#include <elf.h>

#include "arch.h"
#include "arch/cpu.h"
#include "base/memory.h"
#include "determinism/pins/environment.h"
#include "determinism/pins/random.h"

enum {
    /* The room for all of it grows in steps this large, so the stack pointer is nearly always the
     * same. It is a multiple of the size of a way in any usual first-level cache. */
    ROOM_STEP = 1 << 17,
    OTHER_ROOM = 4096, /* for the auxiliary vector, its texts and alignment */
    RANDOM_BYTES = 16
};

/* The kernel's other entries, and their order, depend on its version and on the host. */
static const UWord copied_entries[] = {AT_PHDR,  AT_PHENT,  AT_PHNUM, AT_PAGESZ, AT_BASE,
                                       AT_FLAGS, AT_ENTRY,  AT_UID,   AT_EUID,   AT_GID,
                                       AT_EGID,  AT_CLKTCK, AT_SECURE};

enum {
    AUXILIARY_WORDS = 2 * (COUNT_OF(copied_entries) + 5)
};

typedef struct {
    UWord *word;
    HChar *text;
} Cursor;

static UWord put_text(Cursor *cursor, const HChar *text)
{
    const HChar *start = VG_(strcpy)(cursor->text, text);
    cursor->text += VG_(strlen)(text) + 1;
    return (UWord)start;
}

static void put_entry(Cursor *cursor, UWord type, UWord value)
{
    *cursor->word++ = type;
    *cursor->word++ = value;
}

static void put_list(UWord *pointers, Cursor *cursor, XArray *list)
{
    for (Word i = 0; i < VG_(sizeXA)(list); i++)
        pointers[i] = put_text(cursor, ARRAY_AT(const HChar *, list, i));
}

static SizeT list_size(XArray *list)
{
    SizeT size = sizeof(UWord);
    for (Word i = 0; i < VG_(sizeXA)(list); i++)
        size += sizeof(UWord) + VG_(strlen)(ARRAY_AT(const HChar *, list, i)) + 1;
    return size;
}

/* Copies a list that NULL ends out of the stack, which is about to be overwritten. */
static XArray *copy_list(HChar *const *strings)
{
    XArray *list = array_new(sizeof *strings);
    for (; *strings != NULL; strings++)
        VG_(addToXA)(list, &(HChar *){memory_format("%s", *strings)});
    return list;
}

static void read_auxiliary_vector(UWord *values)
{
    for (UInt i = 0; i < COUNT_OF(copied_entries); i++) {
        values[i] = 0;
        for (const UWord *entry = VG_(client_auxv); entry[0] != AT_NULL; entry += 2) {
            if (entry[0] == copied_entries[i])
                values[i] = entry[1];
        }
    }
}

/* The core goes on reading the caller's variables, as for %q{NAME} in a file name. */
static void keep_environment_for_core(void)
{
    XArray *copy = copy_list(VG_(client_envp));
    VG_(addToXA)(copy, &(HChar *){NULL});
    VG_(client_envp) = VG_(indexXA)(copy, 0);
}

void initial_stack_pin(ThreadId tid)
{
    const Addr old_sp = VG_(get_SP)(tid), top = VG_PGROUNDUP(VG_(thread_get_stack_max)(tid));
    XArray *arguments = copy_list((HChar *const *)old_sp + 1);
    keep_environment_for_core();
    XArray *variables = environment_pinned(VG_(client_envp));
    UWord values[COUNT_OF(copied_entries)];
    read_auxiliary_vector(values);

    const SizeT size = list_size(arguments) + list_size(variables) + OTHER_ROOM;
    const Addr sp = top - VG_ROUNDUP(size, ROOM_STEP), lowest = VG_MIN(sp, old_sp);
    if (!VG_(extend_stack)(tid, lowest - VKI_PAGE_SIZE)) {
        VG_(fmsg)("the stack is too small for --deterministic=yes; raise --main-stacksize\n");
        VG_(exit)(2);
    }
    VG_(memset)((void *)lowest, 0, top - lowest);

    /* The arguments' text comes last: its length then moves nothing else. */
    UWord *argv = (UWord *)sp + 1, *envp = argv + VG_(sizeXA)(arguments) + 1;
    Cursor cursor = {.word = envp + VG_(sizeXA)(variables) + 1};
    cursor.text = (HChar *)VG_ROUNDUP(cursor.word + AUXILIARY_WORDS, 64);
    VG_(client_auxv) = cursor.word;
    argv[-1] = VG_(sizeXA)(arguments);
    for (UInt i = 0; i < COUNT_OF(copied_entries); i++)
        put_entry(&cursor, copied_entries[i], values[i]);
    put_entry(&cursor, AT_RANDOM, (UWord)cursor.text);
    random_fill(tid, cursor.text, RANDOM_BYTES);
    cursor.text += RANDOM_BYTES;
    put_entry(&cursor, AT_HWCAP, arch_features());
    put_entry(&cursor, AT_PLATFORM, put_text(&cursor, ARCH_PLATFORM));
    put_list(envp, &cursor, variables);
    cursor.text = (HChar *)VG_ROUNDUP(cursor.text, 64);
    put_list(argv, &cursor, arguments);
    put_entry(&cursor, AT_EXECFN, argv[0]);
    arch_set_register(tid, ARCH_SP_OFFSET, sp);
}
