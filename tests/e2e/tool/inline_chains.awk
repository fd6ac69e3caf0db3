# Prints "ADDRESS FILE:LINE..." for each instruction of an object, with the places of its inlined calls
# from the innermost. Takes -v object=PATH, and a profile with instructions and without compression.
/^ob=/ { current = substr($0, 4) }
/^fl=/ { function_file = file = substr($0, 4) }
/^f[ie]=/ { file = substr($0, 4) }
/^fn=/ { copy = 0; file = function_file }
$1 == "#:inline" { parent[$2] = $3; place[$2] = file ":" $4 }
$1 == "#:in-inline" { copy = $2 }
/^0x/ && current == object && !seen[$1]++ {
    printf "%s", $1
    for (c = copy; c != 0; c = parent[c]) printf " %s", place[c]
    print ""
}
