/* Linked into the tool between it and VEX's emitter of machine code. It spoils one placeholder, as
 * a VEX that encoded it in another way would (see cgprof/backend/amd64/placeholders.h).
 *
 * The variable VICTIM says which one, counted from 0 over the whole run. */
#include <stddef.h>
#include <stdint.h>

char *core_getenv(const char *name) __asm__("vgPlain_getenv");
long long core_strtoll(const char *text, char **end) __asm__("vgPlain_strtoll10");

enum {
    FIRST_NUMBER = -0x14290000, /* as in placeholders.c */
    NUMBERS = 1 << 16
};

/* The fifth and sixth parameters differ between versions of VEX, but
 * each takes one register. */
typedef int Emitter(void *is_profile_count, unsigned char *code, int room, const void *instruction,
                    uintptr_t fifth, uintptr_t sixth, const void *chain_slow,
                    const void *chain_fast, const void *indirect, const void *assisted);
Emitter real_emit __asm__("__real_emit_AMD64Instr");
Emitter spoiling_emit;

int spoiling_emit(void *is_profile_count, unsigned char *code, int room, const void *instruction,
                  uintptr_t fifth, uintptr_t sixth, const void *chain_slow, const void *chain_fast,
                  const void *indirect, const void *assisted)
{
    static long long seen;
    const long long victim = core_strtoll(core_getenv("VICTIM"), NULL);
    const int size = real_emit(is_profile_count, code, room, instruction, fifth, sixth, chain_slow,
                               chain_fast, indirect, assisted);
    /* A number follows the first three or seven bytes. */
    for (int at = 3; at <= 7 && at + (int)sizeof(uint32_t) <= size; at += 4) {
        uint32_t number;
        __builtin_memcpy(&number, code + at, sizeof number);
        if (number - (uint32_t)FIRST_NUMBER < NUMBERS && seen++ == victim)
            code[at + 3] = 0;
    }
    return size;
}
