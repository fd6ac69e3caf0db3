# Reads one part of a profile without the front end, and prints what does not add up.

function complain(text) { print text >"/dev/stderr"; failed = 1 }
function id_of(line) { sub(/^[a-z]+=/, "", line); if (line ~ /^\([0-9]/) sub(/ .*/, "", line); return line }

$1 == "positions:" { positions = NF - 1 }
$1 == "events:" { events = NF - 1; for (e = 1; e <= events; e++) event[e] = $(e + 1) }
$1 == "summary:" { summary = $0; sub(/^summary/, "totals", summary) }
$1 == "totals:" { totals = $0; for (e = 1; e <= events; e++) total[e] = $(e + 1) }
$1 == "#:context" { has_tree = 1; for (e = 1; e <= events; e++) in_tree[e] += $(e + 3) }
/^c?fn=\([0-9]+\) / { name[id_of($0)] = substr($0, index($0, " ") + 1) }
/^ob=/ { object = id_of($0) }
/^fl=/ { function_file = file = id_of($0) }
/^f[ie]=/ { file = id_of($0) }
/^fn=/ {
    file = function_file
    caller = object " " file " " id_of($0)
    if (id_of($0) ~ /^\([0-9]+\)$/ && (id_of($0) in owner) && owner[id_of($0)] != caller)
        complain("two functions share the number of " name[id_of($0)])
    owner[id_of($0)] = caller
}
/^cob=/ { callee_object = id_of($0) }
/^cfi=/ { callee_file = id_of($0) }
/^cfn=/ {
    callee = (callee_object ? callee_object : object) " " (callee_file ? callee_file : file) " " id_of($0)
    called[callee] = name[id_of($0)]
    callee_object = callee_file = ""
}
/^[-+*0-9]/ {
    for (e = 1; e <= events; e++) {
        cost = $(positions + e)
        if (callee) {
            incoming[callee, e] += cost
        } else {
            self[caller, e] += cost
            sum[e] += cost
        }
    }
    callee = ""
}
END {
    if (totals == "" || totals != summary) complain("summary: and totals: differ")
    for (e = 1; e <= events; e++) {
        if (sum[e] != total[e]) complain(event[e] ": the lines add up to " sum[e])
        if (has_tree && in_tree[e] != total[e]) complain(event[e] ": the contexts add up to " in_tree[e])
        for (f in called) {
            if (incoming[f, e] > total[e] || incoming[f, e] < self[f, e])
                complain(event[e] ": " called[f] " has self " self[f, e] ", inclusive " incoming[f, e])
        }
    }
    exit failed
}
