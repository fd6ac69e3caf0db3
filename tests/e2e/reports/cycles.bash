# Profiles with the cycle model's events, whose figures a test chooses.
# shellcheck shell=bash

# cycles_profile FILE [MODEL]: reads a line "FUNCTION EVENT=COUNT..." for each function of hot.c.
# The Nth is on line N. A detail is also added to its stall, and that and Work=COUNT to Cycles.
cycles_profile() {
    awk -v model="${2:-generic, version 1}" '
        BEGIN {
            events = "Ir Cycles StallFront StallBranch StallMem StallCore Branches Mispredicts " \
                "FrontMiss BranchTarget MemChain MemStream MemTlb MemForward MemFault CoreDivide " \
                "CoreFloat CoreUnits CoreAtomic CoreMicrocode CoreSyscall"
            count = split(events, names)
            print "creator: cgprof-0.1.0\ndesc: Cycle model: " model "\nevents: " events
            print "#:format 2\nob=/opt/hot\nfl=hot.c"
        }
        function whole(event) {
            if (event ~ /^(Stall|Work)/) return "Cycles"
            if (event ~ /^(Front|Mem|Core)/ || event == "BranchTarget") {
                match(event, /^(Front|Branch|Mem|Core)/)
                return "Stall" substr(event, 1, RLENGTH)
            }
            return ""
        }
        function columns(costs, text, i) {
            for (i = 1; i <= count; i++) text = text sprintf(" %.0f", costs[names[i]])
            return text
        }
        {
            split("", costs)
            for (i = 2; i <= NF; i++) {
                split($i, pair, "=")
                for (event = pair[1]; event != ""; event = whole(event)) {
                    costs[event] += pair[2]
                    totals[event] += pair[2]
                }
            }
            print "fn=" $1 "\n#:function " NR "\n" NR columns(costs)
            tree = tree "#:context 1 " NR columns(costs) "\n"
        }
        END { print "#:thread 1\n#:tree 1 0\n" tree "totals:" columns(totals) }' >"$1"
}

# By Ir, busy is first; by Cycles it is last.
three_functions() {
    cycles_profile "$@" <<'END'
busy Ir=4000 Work=1000
chase Ir=400 Work=100 MemChain=5400 MemTlb=500
guess Ir=600 Work=200 StallBranch=2800 Branches=400 Mispredicts=192
END
}
