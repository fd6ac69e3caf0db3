/* Lets one translation go to the next with a single jump.
 *
 * VEX's exit is a branch over a write of the instruction pointer and a jump, which the core patches
 * once it knows the target. Here all that is moved to a *stub* after the translation's end, and the
 * exit is one branch to that. When the core patches the stub, the branch is aimed at the target
 * too.
 *
 * So a translation cannot rely on the instruction pointer at its start. Its *entry* writes that
 * when the time slice is over, and fault_points.h at a fault. Only such a translation is jumped to.
 */
#ifndef CGPROF_BACKEND_AMD64_HOST_CHAINING_H
#define CGPROF_BACKEND_AMD64_HOST_CHAINING_H

#include "backend/amd64/host/instructions.h"

/* Call before each translation's code is written. */
void chaining_start(const VexTranslateArgs *arguments);

/* Whether it is VEX's count of the time slice, which chaining_write_entry replaces. */
Bool chaining_is_entry(HostInstruction instruction);
void chaining_write_entry(Assembler *code, Bool overwrites_flags);
/* Where another translation enters it to count the time slice, or NULL if its entry is VEX's. */
const UChar *chaining_counting_entry(const UChar *translation);

/* Whether it is an exit to a known address. */
Bool chaining_is_exit(HostInstruction instruction);
void chaining_write_exit(Assembler *code, HostInstruction exit);
/* The same without its condition. */
void chaining_write_jump(Assembler *code, HostInstruction exit);
/* Whether it leaves for the core on a condition, as VEX's check of an alignment does. */
Bool chaining_is_detour(HostInstruction instruction);
/* Its stub writes the mark, unless that is 0. */
void chaining_write_detour(Assembler *code, HostInstruction detour, UInt mark);
/* The last `exit_count` exits have to run this code, unless their target overwrites the flags. */
void chaining_set_flag_writes(HostInstruction writes, UInt exit_count);

SizeT chaining_room_for_stubs(void);
/* Takes the address at which the program enters the translation. */
void chaining_write_stubs(Assembler *code, Addr address);

extern __typeof__(LibVEX_Chain) __real_LibVEX_Chain, __wrap_LibVEX_Chain;
extern __typeof__(LibVEX_UnChain) __real_LibVEX_UnChain, __wrap_LibVEX_UnChain;

#endif
