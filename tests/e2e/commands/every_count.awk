# Prints every count of some profiles as "WHAT<tab>COUNT", without the front end. Each file's counts
# are multiplied by the variable weight: awk -f every_count.awk weight=2 A weight=1 B

function add(what, count) { if (count != 0) sums[what] += weight * count }
function rest(skipped, text) { text = $0; while (skipped-- > 0) sub(/^[^ ]* ?/, "", text); return text }

function name(kind, text, id) {
    text = substr($0, index($0, "=") + 1)
    id = substr(text, 1, index(text, ")"))
    if (id != text) names[kind, id] = substr(text, length(id) + 2)
    return names[kind, id]
}

function number(text, value, i) {
    if (text !~ /^0x/) return text + 0
    for (i = 3; i <= length(text); i++) value = value * 16 + index("123456789abcdef", substr(text, i, 1))
    return value
}

# Reads positions from a field on. Only those of a cost line move the current ones.
function place(first, moves, i, text, value, result) {
    for (i = 0; i < positions; i++) {
        text = $(first + i)
        value = text == "*" ? at[i] : text ~ /^\+/ ? at[i] + number(substr(text, 2)) \
            : text ~ /^-/ ? at[i] - number(substr(text, 2)) : number(text)
        if (moves) at[i] = value
        result = result sprintf(" %.0f", value)
    }
    return result
}

function add_costs(what, first, i) { for (i = first; i <= NF; i++) add(what " " event[i - first], $i) }

$1 == "positions:" { positions = NF - 1; region = ""; contexts = 0 }
$1 == "events:" { for (i = 2; i <= NF; i++) event[i - 2] = $i }
$1 == "totals:" { add_costs("total", 2) }
/^ob=/ { object = name("object") }
/^fl=/ { function_file = file = name("file") }
/^f[ie]=/ { file = name("file") }
/^fn=/ { file = function_file; caller = object " " file " " name("function"); copy = "" }
/^cob=/ { callee_object = name("object") }
/^(cfi|jfi)=/ { target_file = name("file") }
/^(cfn|jfn)=/ { target = name("function") }
/^(calls|jump|jcnd)=/ {
    split($1, counts, "[=/]")
    pending = counts[1]
    target = (target_file ? target_file : file) " " target
    if (pending == "calls") target = (callee_object ? callee_object : object) " " target
    target = target place(2, 0)
}
$1 == "#:open" { is_open = 1 }
$1 == "#:region" { regions[$2] = regions[$3] "/" rest(3) }
$1 == "part:" { thread = 0 }
$1 == "thread:" || $1 == "#:in-thread" { thread = $2 }
$1 == "#:in-region" { region = regions[$2] }
$1 == "#:inline" { copies[$2] = copies[$3] "/" file ":" rest(3) }
$1 == "#:in-inline" { copy = copies[$2] }
$1 == "#:function" { functions[$2] = caller }
$1 == "#:line" { lines[$2] = "(" caller " " copy " " file ":" $3 ")"; line_copies[$2] = copy }
$1 == "#:from" { from = lines[$2]; from_copy = line_copies[$2] }
$1 == "#:tree" { path[0] = $2 " " regions[$3] }
$1 == "#:context" {
    paths[++contexts] = path[$2] = path[$2 - 1] ";" from functions[$3]
    add_costs("context " path[$2], 4)
}
$1 == "#:heap-line" { heap_lines[$2] = functions[$3] " " from_copy " " rest(3) }
$1 == "#:context" || $1 == "#:heap-line" { from = from_copy = "" }
$1 == "#:heap-site" {
    for (i = 6; i <= NF; i++) add("heap " heap_lines[$2] " " $3 " " regions[$4] " " paths[$5] " " i, $i)
}
/^[-+*0-9]/ {
    site = caller " " thread " " region " " copy " " file place(1, 1)
    if (pending && !is_open) add(pending " " site " " target, counts[2])
    if (pending == "jcnd") add("executed " site " " target, counts[3])
    add_costs(pending == "calls" ? "inclusive " site " " target : "self " site, positions + 1)
    pending = target = target_file = callee_object = is_open = ""
}
END { for (what in sums) printf "%s\t%.2f\n", what, sums[what] }
