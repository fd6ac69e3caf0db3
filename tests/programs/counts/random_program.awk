# Writes a random assembly program, which ends by printing its registers and a sum of its memory.
# Functions call only later ones, so it always ends.
# Usage: awk -v seed=NUMBER -v faults=0|1 -f random_program.awk -f ../PROCESSOR/random_code.awk

# The generator of Park and Miller, since each awk has another rand().
function below(limit) {
    state = state * 48271 % 2147483647
    return int(state / 16) % limit
}

function pick(choices,    list) { return list[1 + below(split(choices, list, " "))] }
function emit(text) { print "\t" text }
function new_label() { return ".L" ++labels }

# Mostly near the end of a line, or in one set with others.
function displacement(    kind) {
    kind = below(4)
    if (kind == 0) return 64 * (below(8) - 4) - below(9)
    if (kind == 1) return 4096 * (below(24) - 12) + below(72)
    return kind == 2 ? 8 * (below(32) - 16) : below(600) - 300
}

function straight(count) {
    while (count-- > 0) simple()
}

function statements(depth, count,    kind) {
    while (count-- > 0) {
        kind = below(20)
        if (kind < 3 && depth < 3) branch(depth)
        else if (kind < 6 && depth < 2) loop(depth)
        else if (kind < 8 && depth < 2 && current < FUNCTIONS) transfer("call")
        else if (kind == 8) pushes()
        else if (kind == 9) special_loop()
        else if (kind == 10 && depth == 0) straight(40 + below(100))
        else if (kind == 11 && faults) fault()
        else straight(1 + below(5))
    }
}

function begin_function(name) { print "\t.type " name ", @function\n" name ":" }
function end_function(name) { emit(".size " name ", . - " name) }

function define(name, body) {
    begin_function(name)
    emit(body)
    end_function(name)
}

BEGIN {
    FUNCTIONS = 7
    ROUNDS = 6
    state = seed + 1
    for (i = 0; i < 5; i++) below(1)
    program()
}
