# The instructions of ../counts/random_program.awk.
#
# r15 is the middle of the arena, r14 a random number that changes as the program runs, and r13 a
# loop's counter. Every instruction leaves the POINTERS within the arena.

function scratch() { return "%r" (8 + below(4)) }
function vector(kind) { return "%" kind "mm" below(15) }

function place(    kind) {
    kind = below(8)
    if (kind == 0) return "middle+" displacement() pick("(%rip) +0")
    if (kind == 1) return displacement() "(%r15,%r13," pick("1 2 4 8") ")"
    return displacement() "(" pick(POINTERS " %r15") ")"
}

function shuffle() {
    emit("imul $1103515245, %r14, %r14")
    emit("add $12345, %r14")
    emit("rorx $16, %r14, %rax")
}

function move_pointer() {
    shuffle()
    emit("and $" pick("63 0xff 0xfff 0xf000 0xffc0 0xffff") ", %eax")
    emit("lea (%r15,%rax), " pick(POINTERS))
}

function load_or_store(where,    kind, width) {
    kind = below(10)
    width = pick("b w d q")
    if (kind < 3) emit(pick("mov add xor") " " where ", " scratch() (width == "q" ? "" : width))
    else if (kind < 6) emit("mov " scratch() (width == "q" ? "" : width) ", " where)
    else if (kind == 6) emit(pick("movzbq movswq movslq") " " where ", " scratch())
    else if (kind == 7) emit("mov" pick("b w l q") " $" below(100) ", " where)
    else if (kind == 8) emit("vmovdqu " where ", " vector(pick("x y")))
    else emit("vmovdqu " vector(pick("x y")) ", " where)
}

function modify(    kind) {
    kind = below(6)
    if (kind < 2) emit(pick("inc dec neg not") pick("b w l q") " " place())
    else if (kind < 5) emit(pick("add sub xor xadd") " " scratch() ", " place())
    else emit("lock " pick("add xadd cmpxchg xchg") " " scratch() ", " 8 * below(999) "(%r15)")
}

function neighbours(    base, offset, step, count) {
    base = pick(POINTERS " %r15")
    offset = displacement()
    step = pick("-32 -8 -3 0 1 4 8 16 31")
    for (count = 2 + below(12); count > 0; count--)
        load_or_store((offset += step) "(" base ")")
}

function masked(    mask, data, kind) {
    kind = pick("x y")
    mask = "%" kind "mm15"
    data = vector(kind)
    emit("vmovdqu masks+" 4 * below(24) ", " mask)
    if (below(2)) emit(pick("vmaskmovps vpmaskmovq") " " place() ", " mask ", " data)
    else emit(pick("vmaskmovpd vpmaskmovd") " " data ", " mask ", " place())
}

function special_loop() {
    emit("mov $" below(20) ", %ecx")
    emit("rep " pick("movs stos") pick("b w l q"))
    emit("lea " displacement() "(%r15), %rsi")
    emit("lea " displacement() "(%r15), %rdi")
}

function simple(    kind) {
    kind = below(24)
    if (kind < 8) load_or_store(place())
    else if (kind < 11) modify()
    else if (kind < 13) neighbours()
    else if (kind < 16) move_pointer()
    else if (kind < 19) emit(pick("add sub xor imul mov") " " scratch() ", " scratch())
    else if (kind == 19) emit("vpaddq " place() ", " vector("y") ", " vector("y"))
    else if (kind == 20) emit("movabs $" below(99999) ", " scratch())
    else if (kind == 21) emit(".nops " 1 + below(40))
    else if (kind == 22) emit("pushq " place() "; popq " place())
    else if (below(2)) masked()
    else emit(pick("bts btr btc") " %r13, " scratch())
}

# The handlers open the page, and make the divisor 3. A register that the faulting superblock writes
# can be stale afterwards, so jumps keep the counters of loops out of it.
function fault(    is_division) {
    is_division = below(3) == 0
    emit(is_division ? "movl $0, divisor; jmp 1f; 1:" : "xor %edx, %edx; call protect")
    straight(below(6))
    if (is_division) emit("xor %edx, %edx; divl divisor; add %rax, " scratch())
    else if (below(4)) load_or_store("page+" below(200))
    else emit(pick("incq notb pushq") " page+8; mov %rbp, %rsp")
    straight(below(6))
    emit("jmp 1f; 1:")
}

function branch(depth,    otherwise, end) {
    otherwise = new_label()
    end = new_label()
    shuffle()
    emit("cmp $" below(256) ", %al")
    emit(pick("jb jae jl jg jne js") " " otherwise)
    statements(depth + 1, 1 + below(3))
    if (below(2)) emit("jmp " end)
    print otherwise ":"
    straight(below(3))
    print end ":"
}

function loop(depth,    top) {
    top = new_label()
    emit("push %r13; push %rbp; mov %rsp, %rbp; mov $" 1 + below(depth == 0 ? 12 : 3) ", %r13d")
    print top ":"
    statements(depth + 1, 1 + below(3))
    emit("dec %r13; jnz " top "; pop %rbp; pop %r13")
}

function pushes(    count, i) {
    count = 1 + below(12)
    for (i = 0; i < count; i++) emit("push " scratch())
    straight(below(3))
    for (i = 0; i < count; i++) emit("pop " scratch())
}

# Directly or through a register. The last function is a leaf.
function transfer(instruction,    callee) {
    callee = "f" (current + 1 + below(FUNCTIONS - current))
    emit(below(3) ? instruction " " callee : "mov $" callee ", %eax; " instruction " *%rax")
}

function random_function(    name) {
    name = "f" current
    emit(".skip " pick("1 7 30 4000") ", 0xcc")
    begin_function(name)
    emit("push %rbp; mov %rsp, %rbp")
    statements(0, 3 + below(8))
    emit("pop %rbp")
    if (current < FUNCTIONS && below(3) == 0) transfer("jmp")
    else emit("ret")
    end_function(name)
}

function handle(signal, action) {
    emit("mov $13, %eax; mov $" signal ", %edi; mov $" action ", %esi; xor %edx, %edx; mov $8, %r10d; syscall")
}

function start(    i) {
    emit(".globl _start")
    begin_function("_start")
    emit("mov $stack_top, %esp")
    handle(11, "on_segv")
    handle(8, "on_fpe")
    emit("mov $middle, %r15d; mov $" seed ", %r14d; xor %r13d, %r13d; xor %ebp, %ebp")
    emit("mov %r15, %rbx; mov %r15, %rsi; mov %r15, %rdi")
    for (i = 8; i < 12; i++) emit("mov $" below(99999) ", %r" i)
    emit("mov $" ROUNDS ", %r12d; 1:")
    for (i = 1; i <= FUNCTIONS; i++) emit("call f" i)
    emit("dec %r12; jnz 1b")
    emit("xor %eax, %eax; mov $arena, %esi; 1: add (%rsi), %rax; add $8, %rsi; cmp $page, %rsi; jb 1b")
    emit("push %rax; push %r8; push %r9; push %r10; push %r11; push %r14")
    emit("mov $1, %eax; mov $1, %edi; mov %rsp, %rsi; mov $48, %edx; syscall")
    emit("mov $60, %eax; xor %edi, %edi; syscall")
    end_function("_start")
}

function program(    i) {
    POINTERS = "%rbx %rsi %rdi"
    emit(".bss; .balign 4096; arena: .skip 0x20000; middle: .skip 0x20000; page: .skip 4096")
    emit(".skip 0x10000; stack_top:")
    emit(".data; divisor: .long 0; masks:")
    for (i = 0; i < 32; i++) emit(".long " pick("0 -1"))
    # Each is a struct sigaction of the kernel's, with SA_SIGINFO and SA_RESTORER.
    emit("on_segv: .quad open_page, 0x4000004, restore, 0; on_fpe: .quad set_divisor, 0x4000004, restore, 0")
    emit(".text")
    start()
    for (current = 1; current <= FUNCTIONS; current++) random_function()
    define("protect", "push %rsi; push %rdi; mov $10, %eax; mov $page, %edi; mov $4096, %esi; syscall; pop %rdi; pop %rsi; ret")
    define("open_page", "mov $3, %edx; jmp protect")
    # It also clears the saved rdx, which Valgrind may have left stale.
    define("set_divisor", "movl $3, divisor; movq $0, 136(%rdx); ret")
    define("restore", "mov $15, %eax; syscall")
}
