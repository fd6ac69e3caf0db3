# The reports of a profile that has the cycle model's events.
# shellcheck shell=bash

# shellcheck source=tests/e2e/reports/cycles.bash
source "$SOURCE/tests/e2e/reports/cycles.bash"

# The first mention of each function in a file.
order_in() {
    grep -Eo 'busy|chase|guess' "$1" | awk '!seen[$0]++' | xargs
}

test_each_cause_has_its_verdict() {
    cat >causes <<'END'
work Work
taken-branches StallFront
code-misses FrontMiss
mispredicts StallBranch
indirect-mispredicts BranchTarget
cache-misses StallMem
dependent-loads MemChain
bandwidth MemStream
tlb MemTlb
store-forwarding MemForward
page-faults MemFault
dependency-chain StallCore
division CoreDivide
float-chain CoreFloat
execution-units CoreUnits
atomics CoreAtomic
microcode CoreMicrocode
system-calls CoreSyscall
END
    sed 's/$/=80 Work=20 Ir=80/' causes | cycles_profile causes.out
    load_profile causes.out
    assert_equal 18 "$(jq '[.functions[] | select(.verdict | .dominates) | select(.name == .verdict.cause)] | length' profile.json)"
    assert_equal 18 "$(jq '[.own_lines[] | select(.function == .verdict.cause) | .verdict.text] | unique | length' profile.json)"
}

test_a_verdict_is_firm_only_where_one_cause_dominates() {
    cycles_profile mixed.out <<'END'
half Ir=1 MemChain=50 Work=25 StallCore=25
under_half Ir=1 MemChain=49 Work=20 StallCore=16 StallFront=15
close Ir=1 Work=60 StallBranch=40
by_category Ir=1 Work=40 MemChain=35 MemTlb=25
rated Ir=1 StallBranch=9 Branches=400 Mispredicts=190
indirect Ir=1 BranchTarget=9 Branches=10 Mispredicts=9
returns Ir=1 BranchTarget=9 Branches=1 Mispredicts=9
idle Ir=1
END
    load_profile mixed.out
    local name text
    while read -r name text; do
        assert_equal "$text" "$(function_field "$name" .verdict.text)" "$name"
    done <<'END'
half waits for memory: dependent loads
under_half a mix: dependent loads 49%, useful work 20%
close a mix: mispredictions 40%, useful work 60%
by_category a mix: dependent loads 35%, useful work 40%
rated mispredicted 48% of the time
indirect mispredicted 90% of the time: indirect calls or jumps
returns waits after mispredicted indirect calls, jumps or returns
idle null
END
}

test_the_report_leads_with_cycles() {
    three_functions hot.out
    expect_status 0 cgprof annotate hot.out --auto=no
    assert_equal "chase guess busy" "$(order_in stdout)"
    assert_matches stdout '^ +0\.500  IPC '
    assert_matches stdout '^ +13\.0%  useful work$'
    assert_matches stdout '^ +59\.0%  memory +dependent loads 54\.0%, TLB misses 5\.0%$'
    assert_matches stdout "model's estimate.*generic, version 1"
    grep -A1 'hot.c:3' stdout >verdict
    assert_matches verdict 'mispredicted 48% of the time'
    refute_matches stdout 'MemChain|Mispredicts|What holds'

    expect_status 0 cgprof annotate hot.out --auto=no --show=IPC,MemChain,EstCycles --define=L1miss=0*Ir --define=LLmiss=0*Ir
    assert_equal "busy guess chase" "$(order_in stdout)"
    assert_matches stdout '5,400  MemChain'
    assert_matches stdout 'EstCycles .*does not use the cycle model'
}

test_functions_have_the_verdicts_without_own_source() {
    three_functions hot.out
    expect_status 0 cgprof annotate hot.out --auto=no --library=hot.c
    grep -A4 'What holds functions back' stdout | tail -n 3 | tr -d '\n' >verdict
    assert_matches verdict 'chase .*waits for memory: dependent loads.* guess'
}

test_every_view_follows_cycles() {
    three_functions hot.out
    cgprof annotate hot.out --top-down -o tree
    cgprof export hot.out --to=csv -o csv
    cgprof export hot.out --to=json -o json
    for view in tree csv json; do
        assert_equal "chase guess busy" "$(order_in $view)" $view
    done
    assert_matches csv '"self CoreSyscall"'
    cgprof export hot.out --to=folded -o folded
    assert_matches folded '^chase 6000$'
    cgprof flame hot.out -o flame.svg
    assert_matches flame.svg '6,000 Cycles'
    cgprof graph hot.out -o graph.dot
    assert_matches graph.dot '10,000 Cycles'
    echo 'chase 3' >time.folded
    expect_status 0 cgprof annotate hot.out --auto=no --time=time.folded
    assert_matches stdout 'sampled time and of self Cycles'
    assert_matches stdout '60\.0% +100\.0% +1\.67  chase$'
}

test_the_stock_style_does_not() {
    three_functions hot.out
    expect_status 0 cgprof annotate hot.out --style=callgrind --auto=no
    assert_equal "busy guess chase" "$(order_in stdout)"
    refute_matches stdout 'IPC|waits for'
}

test_another_tools_cycles_are_an_ordinary_event() {
    printf '%s\n' 'events: Ir Cycles' 'fl=a.c' 'fn=busy' '1 9 1' 'fn=chase' '2 1 9' >other.out
    expect_status 0 cgprof annotate other.out --auto=no
    assert_equal "busy chase" "$(order_in stdout)"
    refute_matches stdout 'model'
    load_profile other.out
    refute_matches profile.json verdict
}

test_models_are_not_mixed_in_silence() {
    three_functions generic.out
    three_functions zen.out 'zen4, version 1'
    printf '%s\n' 'events: Ir' 'fl=hot.c' 'fn=busy' '1 9' >plain.out
    expect_status 2 cgprof merge generic.out zen.out -o merged.out
    assert_matches stderr 'zen.out: .*different models \(generic, version 1 and zen4, version 1\)'
    expect_status 0 cgprof merge generic.out generic.out -o merged.out
    expect_status 0 cgprof annotate merged.out
    assert_matches stdout 'Core: generic, version 1'
    refute_matches stdout 'Warning: .*Cycles'
    expect_status 0 cgprof annotate generic.out zen.out
    assert_matches stdout 'Warning: .*different models'
    expect_status 0 cgprof annotate plain.out generic.out
    assert_matches stdout 'Warning: only some of the profiles have Cycles'
    expect_status 0 cgprof flame generic.out --base=zen.out
    assert_matches stdout 'different models'
    expect_status 0 cgprof flame generic.out --base=plain.out
    assert_matches stdout '4,000 Ir'
}

# It runs fewer instructions than three_functions, and takes more cycles.
slower_functions() {
    cycles_profile "$@" <<'END'
busy Ir=3000 Work=750 CoreDivide=4250
chase Ir=400 Work=100 MemChain=5400 MemTlb=500
guess Ir=600 Work=200 StallBranch=1800 Branches=400 Mispredicts=120
END
}

test_diff_says_what_moved() {
    three_functions old.out
    slower_functions new.out
    expect_status 0 cgprof diff old.out new.out
    assert_matches stdout 'Ir fell by 20\.0%, but Cycles rose by 30\.0%'
    assert_matches stdout 'What moved Cycles most: divisions \+4,250, mispredictions -1,000\.'
    assert_matches stdout 'IPC: 0\.500 -> 0\.308'
    grep -m1 -A1 'hot.c:1' stdout >line
    assert_matches line '\^ divisions \+4,250; now bound by a chain of divisions$'
    refute_matches stdout 'warning|CoreDivide'
    expect_status 0 cgprof diff new.out old.out --format=markdown
    assert_matches stdout '^- Ir rose by 25\.0%, but Cycles fell by 23\.1%'
    assert_matches stdout 'hot.c:3.*mispredictions \+1,000; now mispredicted 48% of the time \|$'
    cgprof diff old.out new.out -o diff.json
    assert_equal "true 4250 division mispredicts" \
        "$(jq -r '.cycles_oppose_ir, .totals.CoreDivide.change, .own_lines[].verdict.cause' diff.json | xargs)"

    echo 'busy Ir=9000 Work=20000' | cycles_profile both.out 'generic, version 2'
    expect_status 0 cgprof diff old.out both.out
    refute_matches stdout ', but Cycles'
    assert_matches stdout 'warning: .*different models \(generic, version 1 and generic, version 2\)'
}

test_the_gate_sees_what_instructions_miss() {
    compile reports/remainders.c
    expect_status 0 cgprof check --update --cycle-sim=yes ./remainders
    assert_matches "$BASELINE" '^total StallCore '
    refute_matches "$BASELINE" 'CoreDivide'
    expect_status 0 cgprof check --cycle-sim=yes ./remainders
    assert_matches stdout '^  Cycles: .*unchanged, within the limit of 2%'

    compile reports/remainders.c -DDIVIDE
    expect_status 3 cgprof check --cycle-sim=yes --markdown=md ./remainders
    assert_matches stdout '^  Ir: .*within the limit'
    assert_matches stdout '^  Cycles: .*OVER the limit of 2%'
    assert_matches stdout 'What moved Cycles most: core \+'
    assert_matches stdout '\^ core \+[0-9,]+.*; now bound by a chain of divisions'
    assert_matches md "remainders.c:$(grep -n REMAINDER "$PROGRAMS/reports/remainders.c" | cut -d: -f1) .*chain of divisions"
    expect_status 0 cgprof check --cycle-sim=yes --limit=Ir=1% ./remainders
    assert_matches stdout 'Ir fell by .*, but Cycles rose by'
    refute_matches stdout 'large gain'
    expect_status 3 cgprof check --cycle-sim=yes --limit=StallCore:main=50% ./remainders

    expect_status 0 cgprof check --update --baseline=new --cycle-sim=yes ./remainders
    expect_status 0 cgprof diff "$BASELINE" new
    assert_matches stdout 'What moved Cycles most: core \+'
}

test_the_gate_never_compares_across_models() {
    compile reports/remainders.c
    printf '%s\n' 'options = --cycle-sim=yes --core=zen4' '[sum]' 'command = ./remainders' >cgprof.ini
    expect_status 0 cgprof check --update
    expect_status 0 cgprof check
    expect_status 2 cgprof check --core=generic --limit=Cycles=1000%
    assert_matches stdout 'Differs, in the baseline: Cycle model: zen4'
    expect_status 2 cgprof check --cycle-sim=no --name=sum ./remainders
    assert_matches stdout 'other tool settings'
    sed -i '/Cycle model/s/version [0-9]*/version 0/' "$BASELINE"
    expect_status 2 cgprof check
    assert_matches stdout 'Differs, in the baseline: Cycle model: zen4, version 0'
}
