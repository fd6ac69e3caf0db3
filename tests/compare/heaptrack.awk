# Prints "FILE:LINE BYTES" for each own line of a decompressed recording of heaptrack's. Files whose
# paths match the regular expression `own` are the user's.
function hex(text,    i, value) {
    for (i = 1; i <= length(text); i++)
        value = value * 16 + index("0123456789abcdef", substr(text, i, 1)) - 1
    return value + 0
}

$1 == "s" { strings[++string_count] = substr($0, length($2) + 4) }

# An instruction has a function, a file and a line for each inlined frame, the innermost first.
$1 == "i" {
    instruction_count++
    for (i = NF - 1; i >= 5; i -= 3)
        if (strings[hex($i)] ~ own)
            line_of_instruction[instruction_count] = strings[hex($i)] ":" hex($(i + 1))
}

# A stack is an instruction and the stack of its caller.
$1 == "t" {
    line = line_of_instruction[hex($2)]
    line_of_stack[++stack_count] = line != "" ? line : line_of_stack[hex($3)]
}

# A kind of allocation is a size and a stack.
$1 == "a" {
    sizes[kind_count + 0] = hex($2)
    line_of_kind[kind_count++] = line_of_stack[hex($3)]
}

$1 == "+" { bytes[line_of_kind[hex($2)]] += sizes[hex($2)] }

END {
    for (line in bytes)
        if (line != "")
            printf "%s %.0f\n", line, bytes[line]
}
