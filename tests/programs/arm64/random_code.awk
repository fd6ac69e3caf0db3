# The instructions of ../counts/random_program.awk.
#
# x28 is the middle of the arena, x27 a random number that changes as the program runs, and x26 a
# loop's counter. Every instruction leaves the POINTERS within the arena. x1 is an address.

function scratch(kind) { return (kind == "" ? "x" : kind) (9 + below(4)) }
function vector(kind) { return kind below(16) }

# Computes x1.
function place(alignment) {
    emit("mov x1, #" displacement() "; add x1, x1, " pick(POINTERS " x28"))
    if (alignment) emit("and x1, x1, #-" alignment)
    return "[x1]"
}

function shuffle() {
    emit("madd x27, x27, x24, x24")
    emit("ror x0, x27, #32")
}

function move_pointer() {
    shuffle()
    emit("and x0, x0, #" pick("63 0xff 0xfff 0xf000 0xffc0 0xffff"))
    emit("add " pick(POINTERS) ", x28, x0")
}

function load_or_store(where,    kind) {
    kind = below(8)
    if (kind < 2) emit(pick("ldrb ldrsh ldr strb strh str") " " scratch("w") ", " where)
    else if (kind < 5) emit(pick("ldr ldrsw str") " " scratch() ", " where)
    else emit(pick("ldr str") " " vector(pick("s d q")) ", " where)
}

function several(where,    kind) {
    kind = below(4)
    if (kind == 0) emit(pick("ldp stp") " " pick("x9,x10 w11,w12 d0,d1 q2,q3") ", " where)
    else if (kind == 1) emit(pick("ldp stp") " x12, x9, " where ", #" 8 * below(8))
    else if (kind == 2) emit(pick("ld1 st1 ld2 st2") " {v4.4s, v5.4s}, " where)
    else emit(pick("ld4 st4") " {v8.16b-v11.16b}, " where)
}

function modify(where) {
    emit(pick("ldadd ldeor ldsetal swp cas casal") " " scratch() ", " scratch() ", " where)
}

function neighbours(    count) {
    place()
    for (count = 2 + below(12); count > 0; count--) load_or_store("[x1, #" below(200) - 100 "]")
}

# A real store-conditional can fail, and cachegrind's would then be counted twice.
function special_loop() {
    emit("ldar" pick("b h") " " scratch("w") ", " place(2) "; stlr " scratch() ", " place(8))
    emit("mov x2, #" 1 + below(20) "; 1: ldrb w3, [x1], #1; strb w3, [x1, #99]; sub x2, x2, #1; cbnz x2, 1b")
}

function simple(    kind) {
    kind = below(24)
    if (kind < 7) load_or_store(place())
    else if (kind < 9) modify(place(8))
    else if (kind < 11) several(place())
    else if (kind < 13) neighbours()
    else if (kind < 16) move_pointer()
    else if (kind < 20) emit(pick("add sub eor mul udiv") " " scratch() ", " scratch() ", " scratch())
    else if (kind == 20) emit("add v" below(16) ".2d, v" below(16) ".2d, v" below(16) ".2d")
    else if (kind == 21) emit(".rept " 1 + below(20) "; nop; .endr")
    else if (kind == 22) emit("cmp x9, x10; csel " scratch() ", x11, x12, " pick("lo ge eq"))
    else emit("mov " scratch() ", #" below(65536))
}

# The handler opens the page. A register that the faulting superblock writes can be stale
# afterwards, so branches keep addresses and the counters of loops out of it.
function fault() {
    emit("mov x2, #0; adrp x4, page; bl protect")
    emit(".rept " below(4) "; add x9, x9, #1; .endr")
    load_or_store("[x4, #" below(200) "]")
    straight(below(6))
    emit("b 1f; 1:")
}

function branch(depth,    otherwise, end) {
    otherwise = new_label()
    end = new_label()
    shuffle()
    if (below(3)) emit("and w0, w0, #255; cmp w0, #" below(256) "; b." pick("lo hs lt gt ne mi") " " otherwise)
    else emit("and w0, w0, #1; " pick("cbz cbnz") " w0, " otherwise)
    statements(depth + 1, 1 + below(3))
    if (below(2)) emit("b " end)
    print otherwise ":"
    straight(below(3))
    print end ":"
}

function loop(depth,    top) {
    top = new_label()
    emit("str x26, [sp, #-16]!; mov x26, #" 1 + below(depth == 0 ? 12 : 3))
    print top ":"
    statements(depth + 1, 1 + below(3))
    emit("subs x26, x26, #1; b.ne " top "; ldr x26, [sp], #16")
}

function pushes(    count, i) {
    count = 1 + below(6)
    for (i = 0; i < count; i++) emit("stp x9, x10, [sp, #-16]!")
    straight(below(3))
    for (i = 0; i < count; i++) emit("ldp x11, x12, [sp], #16")
}

# Directly or through a register. The last function is a leaf.
function transfer(kind,    callee, instruction) {
    callee = "f" (current + 1 + below(FUNCTIONS - current))
    instruction = kind == "call" ? "bl" : "b"
    emit(below(3) ? instruction " " callee : "adr x16, " callee "; " instruction "r x16")
}

function random_function(    name) {
    name = "f" current
    emit(".skip " pick("4 12 32 4000"))
    begin_function(name)
    emit("stp x29, x30, [sp, #-16]!; mov x29, sp")
    statements(0, 3 + below(8))
    emit("ldp x29, x30, [sp], #16")
    if (current < FUNCTIONS && below(3) == 0) transfer("jump")
    else emit("ret")
    end_function(name)
}

function address(register, name) { emit("adrp " register ", " name "; add " register ", " register ", :lo12:" name) }

function start(    i) {
    emit(".globl _start")
    begin_function("_start")
    address("x0", "stack_top")
    address("x1", "on_segv")
    emit("mov sp, x0; mov x8, #134; mov x0, #11; mov x2, #0; mov x3, #8; svc #0")
    address("x28", "middle")
    emit("mov x27, #" seed "; mov x24, #0x4e6d; movk x24, #0x41c6, lsl #16; mov x19, x28; mov x20, x28; mov x21, x28")
    for (i = 9; i < 13; i++) emit("mov x" i ", #" below(65536))
    emit("mov x25, #" ROUNDS "; 1:")
    for (i = 1; i <= FUNCTIONS; i++) emit("bl f" i)
    emit("subs x25, x25, #1; b.ne 1b")
    emit("mov x0, #0; adrp x1, arena; adrp x2, page; 1: ldr x3, [x1], #8; add x0, x0, x3; cmp x1, x2; b.lo 1b")
    emit("stp x0, x27, [sp, #-48]!; stp x9, x10, [sp, #16]; stp x11, x12, [sp, #32]")
    emit("mov x8, #64; mov x0, #1; mov x1, sp; mov x2, #48; svc #0")
    emit("mov x8, #93; mov x0, #0; svc #0")
    end_function("_start")
}

function program() {
    POINTERS = "x19 x20 x21"
    emit(".arch armv8.1-a")
    emit(".bss; .balign 65536; arena: .skip 0x20000; middle: .skip 0x20000; page: .skip 0x10000")
    emit(".skip 0x10000; stack_top:")
    # A struct sigaction of the kernel's, with SA_SIGINFO and SA_RESTORER.
    emit(".data; on_segv: .quad open_page, 0x4000004, restore, 0")
    emit(".text")
    start()
    for (current = 1; current <= FUNCTIONS; current++) random_function()
    define("protect", "mov x8, #226; adrp x0, page; mov x1, #0x10000; svc #0; ret")
    define("open_page", "mov x2, #3; b protect")
    define("restore", "mov x8, #139; svc #0")
}
