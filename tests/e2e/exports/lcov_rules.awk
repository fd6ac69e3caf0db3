# Prints what genhtml 2 would refuse in a tracefile, for the systems whose own genhtml is older.
BEGIN { FS = "[:,]" }
$1 == "SF" { file = $2; last = 0; delete start; delete calls; delete count; delete outcomes }
$1 == "FN" { if ($3 in start) print file ": two functions are named " $3; start[$3] = $2 }
$1 == "FNDA" { calls[start[$3]] += $2 }
$1 == "BRDA" { outcomes[$2] += $5 }
$1 == "DA" { count[$2] = $3; last = $2 + 0 }
$1 == "end_of_record" {
    for (line in outcomes)
        if (!(line in count) || (outcomes[line] > 0) != (count[line] > 0))
            print file ":" line ": the line and its branches disagree"
    for (line in calls)
        if (!(line in count))
            print file ":" line ": a function starts on a line without a count"
    ran = 0
    for (line = last; line > 0; line--) {
        if (line in count && count[line] > 0)
            ran = 1
        if (line in calls && (calls[line] > 0) != ran)
            print file ":" line ": the function and its lines disagree"
        if (line in calls)
            ran = 0
    }
}
