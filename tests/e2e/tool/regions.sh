# --region, --toggle-collect, the markers of cgprof.h, and the warning about unmatched patterns.
# shellcheck shell=bash source=tests/e2e/tool/script.bash
. "$SOURCE/tests/e2e/tool/script.bash"

regions_in() {
    sed -n 's/^#:region //p' "$1" | paste -sd ,
}

test_matches_nest() {
    profile --region=outer --region='inn?r' ./script hundred outer one inner ten end one end \
        hundred inner one end
    assert_work 13
    refute_matches stderr WARNING
}

test_a_region_costs_what_its_function_does() {
    profile --region=ten ./script one ten hundred ten
    assert_equal 20000 "$(total Ir)"
    assert_equal 2 "$(calls ten)"
}

test_recursion_stays_inside() {
    profile --region=outer ./script outer one outer ten end one end hundred
    assert_work 12
}

test_threads_started_inside_count() {
    profile --region=outer ./script thread hundred end outer thread one thread ten end end end \
        thread hundred outer one end end
    assert_work 12
}

test_toggle_collect_keeps_its_meaning() {
    local run=(--toggle-collect=outer --toggle-collect=inner ./script
        hundred outer one inner ten end outer one end thread hundred end end)
    profile "${run[@]}"
    assert_work 2
    [[ $VALGRIND_ARCH == amd64 ]] || return 0 # on arm64, callgrind takes a plain branch for a call
    expect_status 0 valgrind_tool callgrind --callgrind-out-file=peer.out --separate-recs=1 "${run[@]}"
    assert_equal 2 "$(work_in peer.out)"
}

test_markers_name_regions() {
    local words=(hundred open a one open b ten open a one close a close b thread one end close a
        open b ten close b)
    profile ./script "${words[@]}"
    assert_work 123
    assert_equal '1 0 a,2 1 b,3 0 b' "$(regions_in profile.out)"
    assert_matches profile.out '^#:tree 2 1$'
    profile --region=a ./script "${words[@]}"
    assert_work 13
    profile --region=b ./script "${words[@]}"
    assert_work 21
    refute_matches stderr WARNING
    profile --collect-atstart=no ./script "${words[@]}"
    assert_work 23
}

test_unbalanced_markers() {
    profile --region=a ./script close c open a one open b ten close a hundred
    assert_work 11
    assert_matches stderr "WARNING: region 'c' ends without having begun"
    profile --region=a ./script open a open a close typo close a one close a hundred
    assert_work 1
    assert_matches stderr "WARNING: region 'typo' ends without having begun"
}

test_the_header_in_c_and_cpp() {
    local language strict=(-pedantic -Wall -Wextra -Werror -O1 -I"$SOURCE/include" -static)
    for language in 'gcc -std=c89' "$(by_processor 'gcc -masm=intel' gcc)" 'g++ -xc++ -std=c++98'; do
        $language "${strict[@]}" -o markers "$PROGRAMS/processes/markers.c"
        ./markers
        profile ./markers
        assert_consistent
        assert_equal '1 0 whole run,2 1 scope,3 1 after' "$(regions_in profile.out)" "$language"
        $language "${strict[@]}" -DCGPROF_DISABLE -S -o disabled.s "$PROGRAMS/processes/markers.c"
        refute_matches disabled.s 'ro[lr]|whole run'
    done
}

test_the_markers_in_rust() {
    need rustc
    cp "$SOURCE/include/cgprof.rs" "$PROGRAMS/processes/markers.rs" .
    rustc -O -D warnings markers.rs
    assert_equal 42 "$(./markers)"
    profile ./markers
    assert_equal 42 "$(cat stdout)"
    assert_equal '1 0 whole run,2 1 closure,3 1 after' "$(regions_in profile.out)"
}

test_an_unmatched_pattern_is_loud() {
    profile -q --region=tne --region=one --toggle-collect=inner ./script one ten
    assert_matches stderr 'WARNING: --region=tne matched nothing that ran$'
    assert_matches stderr 'WARNING: --toggle-collect=inner matched nothing'
    assert_matches profile.out '^desc: Warning: --region=tne matched nothing that ran$'
    refute_matches stderr region=one
}

test_children_raise_no_false_alarm() {
    profile --trace-children=yes --region=one --region=ten ./script one fork exec join ten exec
    refute_matches stderr WARNING
    refute_matches profile.out Warning
    assert_matches profile.out.*[0-9][0-9] 'Warning: --region=ten matched nothing that ran in this process'
    assert_equal '' "$(grep -l 'Warning: --region=one' profile.out*)"
}

test_the_warning_at_an_exec() {
    profile --region=ten ./script one exec ten
    assert_matches stderr 'WARNING: --region=ten matched nothing that ran before the exec'
    assert_matches profile.out 'Warning: --region=ten matched nothing that ran before the exec'
    touch plain
    profile --region=ten ./script try-exec ./plain ten
    refute_matches profile.out Warning
}

test_a_region_starts_instrumentation_by_itself() {
    compile processes/late_region.c -static -falign-functions=64
    profile --instr-atstart=no --region=measured ./late_region
    assert_equal "2 $(total Ir)" "$(calls measured) $(inclusive measured)"
    assert_between 2000000 2000020 "$(total Ir)"
    assert_equal 2 "$(total I1mr)" "misses of its one line, with the caches emptied at each start"
    assert_consistent
    profile --instr-atstart=no --region=marked ./late_region
    assert_between 6000000 6000040 "$(total Ir)"
    assert_consistent
}

test_the_tool_matches_names_as_the_reports_do() {
    compile reports/spellings.cpp
    local option
    for option in --region=ns::task:6 --toggle-collect=ns::task:6 '--region=ns::task<long>:1' \
        '--region=long ns::task<long>(long):1' '--toggle-collect=*ns::task*:4' '--region=ns::*:14'; do
        profile "${option%:*}" ./spellings
        assert_equal "${option##*:}" $(($(total Ir) / 1000000)) "millions with ${option%:*}"
    done
    profile ./spellings
    load_profile --focus=ns::task profile.out
    assert_equal 6 "$(jq '[.functions[].self.Ir] | add / 1e6 | floor' profile.json)" 'millions with --focus'
    profile --allocator=get ./spellings
    assert_matches stderr 'allocations are missing: get.constprop.0 is a copy of a declared function'
    profile --allocator=get.constprop.0 ./spellings
    assert_equal '1 1' "$(self main Allocs) $(self main AllocBytes)"
}
