# The heap profile as the tool writes it, read without the front end.
# shellcheck shell=bash

# heap_fields FUNCTION_REGEX FIELD...: sums over the sites. Field 1 is the blocks allocated.
heap_fields() {
    awk -v wanted="^($1)\$" -v fields="${*:2}" '
        /^fn=/ { name = substr($0, 4) }
        $1 == "#:function" { names[$2] = name }
        $1 == "#:heap-line" { chosen[$2] = names[$3] ~ wanted }
        $1 == "#:heap-site" && chosen[$2] { for (i = 6; i <= NF; i++) sum[i - 5] += $i }
        END {
            count = split(fields, list)
            for (i = 1; i <= count; i++) printf "%.0f%s", sum[list[i]], i < count ? " " : "\n"
        }' profile.out
}

test_a_known_history() {
    compile heap/heap_profile.c -static
    local contexts
    for contexts in no yes; do
        profile --compress-strings=no --contexts=$contexts --region=main ./heap_profile
        assert_equal "4 1600 4 1600 1 1000 3 0" "$(heap_fields xmalloc 1 2 3 4 5 6 7 8)" xmalloc
        assert_equal "10 240 0 0 0 0 10 10" "$(heap_fields churn 1 2 3 4 5 6 7 8)" churn
        assert_equal "1 5000 1 5000 0 0 1 1" "$(heap_fields peak 1 2 3 4 5 6 7 8)" peak
        assert_equal "4 240 0 4 3 112" "$(heap_fields grow 1 2 5 7 12 13)" "grow, freed on another thread"
        assert_equal "1 1 1 1 0" "$(heap_fields grow 14 15 16 17 18)" "size classes"
        assert_between 2000000 2000100 "$(heap_fields peak 9)" lifetime
        assert_equal "$(call_field churn malloc .inclusive.Ir) $(call_field churn free .inclusive.Ir)" \
            "$(heap_fields churn 10 11)" "instructions in the allocator"
        assert_equal 6600 "$(sed -n 's/^#:heap [0-9]* [0-9]* //p' profile.out | tr ' ' '\n' | sort -n | tail -n 1)"
    done
    assert_equal 2 "$(grep -Ec '^#:heap-site [0-9 ]* (1 1000 1 1000|3 600 3 600) ' profile.out)" "xmalloc's contexts"
}

test_wrappers_are_charged_to_their_callers() {
    compile heap/heap_profile.c -static
    profile --compress-strings=no '--alloc-fn=*xmalloc' ./heap_profile
    assert_equal "0 1000 5600" "$(heap_fields xmalloc 2) $(heap_fields leak 2) $(heap_fields peak 2)"
    assert_equal "0 1000 1000" "$(inclusive xmalloc AllocBytes) $(self leak AllocBytes) $(inclusive leak AllocBytes)"
    assert_equal "$(grep -n 'free(inlined_xmalloc' "$PROGRAMS/heap/heap_profile.c" | cut -d: -f1)" \
        "$(function_field churn '.lines[] | select(.self.Allocs == 10) | .line')" "the line of an inlined wrapper"
    assert_consistent
}

assert_same_as_dhat() {
    profile --compress-strings=no "$@"
    expect_status 0 valgrind_tool dhat --run-libc-freeres=no --run-cxx-freeres=no --dhat-out-file=dhat.out "$@"
    assert_equal "$(tr -d , <stderr | sed -nE 's/.*(Total|t-gmax|t-end): +([0-9]+) bytes in ([0-9]+) blocks/\3 \2/p' | xargs)" \
        "$(heap_fields '.*' 1 2 3 4 5 6)" "$1"
}

test_three_real_programs_agree_with_dhat() {
    seq 3000 >numbers
    assert_same_as_dhat bzip2 -c numbers
    assert_same_as_dhat sqlite3 :memory: 'create table t as select value from generate_series(1, 3000); select sum(value) from t'
    assert_same_as_dhat jq -n '[range(2000) | tostring] | sort | length'
}

test_a_live_block_costs_at_most_64_bytes() {
    compile heap/many_blocks.c -static
    local heap count=2000000
    for heap in no yes; do
        VALGRIND_LIB=$TOOLS /usr/bin/time -o "peak.$heap" -f %M "$VALGRIND" -q --tool=cgprof --cache-sim=no \
            --compress-strings=no --heap=$heap --cgprof-out-file=profile.out ./many_blocks $count
    done
    assert_equal $count "$(heap_fields main 5)"
    assert_between 20 64 $((($(<peak.yes) - $(<peak.no)) * 1024 / count)) "bytes a block"
}
