# The rules by which a profile of cgprof's becomes cachegrind's. See the script beside this file.

# Cachegrind knows a function only by its symbol, so namesakes add up, as does all unnamed code.
function common_name(name) {
    sub(/~[0-9]+$/, "", name)
    sub(/\.cold(\.[0-9]+)?$| \[clone \.cold(\.[0-9]+)?\]$/, "", name)
    return name ~ /^0x[0-9a-f]+$/ ? "???" : name # generated code is in no file
}

function add(event, amount) {
    cost[input, name, event] += amount
    if (amount != 0) names[name] = 1
}

function turn_into_read(write, read, amount) {
    add(write, -amount)
    add(read, amount)
}

/^ob=/ { object = substr($0, 4) }

input == "code" && /^[0-9]+ [0-9]+ [TtWwi] / {
    symbol_end[object, sprintf("0x%x", $1)] = sprintf("0x%x", $1 + $2)
}
input == "code" && / file format / { is_arm64 = /aarch64$/ }
input == "code" && /^Disassembly of section / { end = "" }

input == "code" {
    if (!/^ *[0-9a-f]+:\t/) next
    address = "0x" substr($1, 1, length($1) - 1)
    if ((object, address) in symbol_end) end = symbol_end[object, address]
    else if (address == end) end = ""
    # Such as padding, or _fini, which has no size. cgprof gives it to a function that runs into it.
    if (end == "") unnamed[object, address] = 1
    if (is_arm64) {
        if (/\t(cas|swp|stl?x[rp]|(ld|st)(add|clr|eor|set|[su]max|[su]min))[a-z]*\t/) modifies[object, address] = 1
        next
    }
    if (!/[\t ](ad[cd]|s[bu]b|and|x?or|inc|dec|neg|not|s[ah][lr]d?|r[co][lr]|xadd|(cmp)?xchg(8b|16b)?|bt[crs])[bwlq]? /)
        next
    # VEX changes a register's bit on the stack: it writes the register there, and modifies that.
    if (/\tbt[crs] +%[a-z0-9]+,%[a-z0-9]+$/)
        modifies_copy[object, address] = 1
    # VEX drops the read where it can tell the result without it.
    else if (!/\t(and[bwlq] +\$0x0|orb +\$0xff|orw +\$0xffff|orl +\$0xffffffff|orq +\$0xffffffffffffffff),/)
        modifies[object, address] = 1
    next
}

$1 == "events:" {
    event_count = NF - 1
    for (e = 1; e <= event_count; e++) {
        events[e] = $(e + 1)
        if (input == "ours") column[events[e]] = e + 1
    }
}
/^fn=/ { function_name = common_name(substr($0, 4)) }
/^calls=/ { getline; next }
/^[0-9]/ {
    name = by == "totals" ? "(total)" : (object, $1) in unnamed ? "???" : function_name
    for (e = 1; e < NF; e++) add(events[e], $(e + 1))
    if ((object, $1) in modifies) {
        turn_into_read("Dw", "Dr", $column["Dw"])
        turn_into_read("D1mw", "D1mr", $column["D1mw"])
        turn_into_read("DLmw", "DLmr", $column["DLmw"])
    } else if ((object, $1) in modifies_copy) {
        turn_into_read("Dw", "Dr", $column["Dw"] / 2)
    }
}

END {
    for (name in names) {
        compared++
        for (e = 1; e <= event_count; e++) {
            ours = cost["ours", name, events[e]]
            theirs = cost["theirs", name, events[e]]
            if (ours == theirs || !(events[e] in column)) continue
            printf "%s: %s is %.0f, and cachegrind's %.0f\n", name, events[e], ours, theirs >"/dev/stderr"
            differs = 1
        }
    }
    print compared + 0
    exit differs || !compared
}
