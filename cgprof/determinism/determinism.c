#include "determinism/determinism.h"

#include "determinism/clocks.h"
#include "determinism/cores.h"
#include "determinism/initial_stack.h"
#include "determinism/processor.h"
#include "determinism/random.h"
#include "determinism/waits.h"
#include "options/options.h"

static struct {
    Bool threads, process_id, input;
} used;

static void on_fork_in_parent(ThreadId tid)
{
    random_next(tid); /* the child has branched off with this number */
}

static void on_fork_in_child(ThreadId tid)
{
    random_start_thread(tid, tid);
}

void determinism_init(void)
{
    processor_init();
    if (!options.deterministic)
        return;
    clocks_init();
    if (!options_mention("--fair-sched="))
        VG_(clo_fair_sched) = VALGRIND_FAIR_SCHEDULING;
    VG_(atfork)(NULL, on_fork_in_parent, on_fork_in_child);
    if (options.inherited.execs == 0)
        VG_(umsg)
    ("cgprof: --deterministic=yes makes randomness predictable. Make no keys in this mode.\n");
}

void determinism_on_create(ThreadId parent, ThreadId child)
{
    if (options.deterministic)
        random_start_thread(parent, child);
    used.threads |= parent != VG_INVALID_THREADID;
}

void determinism_on_first_instruction(ThreadId tid)
{
    if (options.deterministic && !used.threads)
        initial_stack_pin(tid);
}

void determinism_before_syscall(ThreadId tid, Syscall syscall)
{
    if (options.deterministic && (syscall == SYSCALL_EXECVE || syscall == SYSCALL_EXECVEAT)) {
        options.inherited.time = clocks_now();
        options.inherited.random = random_next(tid);
    }
}

void determinism_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, SysRes result)
{
    if (!options.deterministic)
        return;
    waits_after_syscall(tid, syscall, arguments, result);
    if (sr_isError(result))
        return;
    random_after_syscall(tid, syscall, arguments, sr_Res(result));
    clocks_after_syscall(tid, syscall, arguments, sr_Res(result));
    cores_after_syscall(tid, syscall, arguments, sr_Res(result));
    used.process_id |=
        syscall == SYSCALL_GETPID || syscall == SYSCALL_GETTID || syscall == SYSCALL_GETPPID;
    used.input |= sr_Res(result) > 0 && ((syscall == SYSCALL_READ && arguments[0] == 0) ||
                                         syscall == SYSCALL_RECVFROM || syscall == SYSCALL_RECVMSG);
}

void determinism_pin_superblock(IRSB *block)
{
    if (!options.deterministic && options.cpu == CPU_HOST)
        return;
    for (Int i = 0; i < block->stmts_used; i++) {
        if (block->stmts[i]->tag == Ist_Dirty)
            processor_pin_call(block->stmts[i]->Ist.Dirty.details);
    }
    if (options.deterministic && block->jumpkind == Ijk_Sys_syscall) {
        IRDirty *call = unsafeIRDirty_0_N(0, "cgprof", VG_(fnptr_to_fnentry)(waits_before_syscall),
                                          mkIRExprVec_1(IRExpr_GSPTR()));
        live_declare_use(call);
        addStmtToIRSB(block, IRStmt_Dirty(call));
    }
}

const HChar *determinism_unpinned(void)
{
    static HChar list[sizeof ", threads, the process id, input"];
    VG_(sprintf)
    (list, "%s%s%s", used.threads ? ", threads" : "", used.process_id ? ", the process id" : "",
     used.input ? ", input" : "");
    return list[0] != '\0' ? list + 2 : list;
}
