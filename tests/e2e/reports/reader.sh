# Reading the profiles of cgprof and of other producers, and refusing broken ones.
# shellcheck shell=bash

SHOP=$SOURCE/tests/fixtures/shop.out

# load_lines LINE...
load_lines() {
    printf '%s\n' "$@" >in.out
    load_profile in.out
}

# refused REGEX LINE...
refused() {
    printf '%s\n' "${@:2}" >in.out
    expect_status 2 cgprof export in.out
    assert_matches stderr "$1"
}

test_own_inclusive_cost_is_the_sum_of_incoming_calls() {
    load_profile "$SHOP"
    assert_equal '10000 7000 2905 905' "$(inclusive main) $(inclusive grow) $(inclusive walk) $(inclusive visit)"
    assert_equal 2 "$(calls walk)" 'an open call is not counted'
    assert_equal 2000 "$(self grow)" 'inlined lines stay in their function'
    assert_equal false "$(function_field walk .estimated)"
}

test_foreign_recursion_is_counted_once() {
    load_lines 'events: Ir' fn=main '1 1' cfn=f 'calls=1 1' '1 30' fn=f '1 10' "cfn=f'2" 'calls=1 1' '1 20' \
        "fn=f'2" '1 20' "cfn=f'2" 'calls=1 1' '1 10'
    assert_equal '10 30 1 false' "$(self f) $(inclusive f) $(calls f) $(function_field f .estimated)"
    assert_equal '20 20 2' "$(self "f'2") $(inclusive "f'2") $(calls "f'2")"
}

test_a_foreign_cycle_is_capped_and_marked() {
    load_lines 'events: Ir' fn=main '1 100' cfn=a 'calls=1 1' '1 40' fn=a '1 20' cfn=b 'calls=2 1' '1 40' \
        fn=b '1 20' cfn=a 'calls=1 1' '1 20'
    assert_equal '140 40' "$(inclusive main) $(inclusive a)"
    assert_equal 'false true' "$(function_field main .estimated) $(function_field a .estimated)"
    cgprof_annotate in.out >report
    assert_matches report '~40 .* a$'
}

test_a_cycle_of_100000_functions() {
    awk 'BEGIN { print "events: Ir"
        for (i = 0; i < 100000; i++) printf "fn=f%d\n1 1\ncfn=f%d\ncalls=1 1\n1 999999\n", i, (i + 1) % 100000 }' >in.out
    cgprof_annotate --threshold=0.001 --inclusive=yes in.out >report
    assert_matches report '~100,000 100.0% .* f0$'
}

test_callee_file_and_object_last_for_one_call() {
    load_lines 'events: Ir' ob=o fl=a.c fn=main cfn=f cob=p cfl=b.c 'calls=0 1 0' '1 5' cfn=g 'calls=1 1' '1 7'
    assert_equal 'f b.c p 0,g a.c o 1' \
        "$(function_field main '.callees | map("\(.name) \(.file) \(.object) \(.calls)") | join(",")')"
    assert_equal 0 "$(total Ir)"
}

test_targets_do_not_move_the_position() {
    load_lines 'positions: instr bb line' 'events: Ir' fl=a.c fn=f '0x10 0x10 10 1' 'jfi=(1) b.c' \
        'jcnd=1/2 +9 +9 +50' '* * *' cfn=g 'calls=1 +9 +9 +70' '* * * 9' '+1 * +2 2' '+1 * -5 4' 'fi=(1)' '* * * 8'
    assert_equal 'a.c:7=4 a.c:10=1 a.c:12=2 b.c:7=8' \
        "$(function_field f '.lines | map("\(.file):\(.line)=\(.self.Ir)") | join(" ")')"
}

test_names_and_ids() {
    load_lines 'events: Ir' fi=only.py 'fn=(0) (below main)' '1 1' 'fn=(4000000000000) a: #b' '1 2' 'fn=(0) new' \
        'fn=(0)' '1 4' 'fn=(9)' '1 8' fn= '1 16' fl=other.c '1 32'
    assert_equal '1 2 4 8 48' "$(self '(below main)') $(self 'a: #b') $(self new) $(self '(9)') $(self '???')"
    assert_equal only.py "$(function_field new .file)"
}

test_number_forms() {
    load_lines 'events: A  cpu(ms)' 'summary: 1' fn=f $'1\t.   7' '2 -3' '3 18446744073709551615' 4 '5 0x10'
    assert_equal '12 7' "$(total A) $(total 'cpu(ms)')"
}

test_files_and_parts_are_summed_by_event_name() {
    printf '%s\n' 'events: A B' fn=f '1 1 2' '==== NEW ====' 'version: 1' 'events: B' fn=f '1 10' >one.out
    printf '%s\n' 'events: C A' fn=f '1 100 1000' >two.out
    load_profile one.out two.out
    assert_equal '1001 12 100' "$(self f A) $(self f B) $(self f C)"
    load_profile --part=2 one.out - <two.out
    assert_equal '0 10' "$(total A) $(total B)"
    expect_status 2 cgprof export --part=3 one.out
}

test_line_ends_and_byte_order_mark_make_no_difference() {
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$SHOP" | head -c -2; } >windows.out
    assert_equal "$(cgprof export "$SHOP")" "$(cgprof export windows.out)"
}

test_a_cut_off_profile_is_recognised() {
    local size length
    size=$(wc -c <"$SHOP")
    for length in $(seq 50 23 $((size - 2))) $((size - 2)); do
        head -c "$length" "$SHOP" >cut.out
        expect_status 2 cgprof export cut.out
        assert_matches stderr 'cut.out:[0-9]+: .*cut off'
    done
}

test_wrong_totals_are_a_warning_in_a_foreign_file() {
    printf '%s\n' 'events: Ir' fn=f '1 5' 'totals: 6' >in.out
    expect_status 0 cgprof export in.out
    assert_matches stderr 'warning: in.out:4: totals: gives 6 Ir, but the lines add up to 5'
    refused 'in.out:5: totals: gives 6' 'creator: cgprof-1' 'events: Ir' fn=f '1 5' 'totals: 6'
}

test_errors_name_the_line_and_the_cause() {
    refused "in.out:2: expected a 64-bit count, found '1x'" 'events: Ir' '1 1x'
    refused 'in.out:2: expected a 64-bit count' 'events: Ir' '1 18446744073709551616'
    refused 'in.out:3: .*more than 64 bits' 'events: Ir' '1 9223372036854775807' '2 1'
    refused 'in.out:2: there are more counts' 'events: Ir' '1 1 1'
    refused 'in.out:1: there are more than 64 events' "events: $(seq -s ' ' 65)"
    refused 'in.out:4: expected the cost line' 'events: Ir' cfn=f 'calls=1 1' fn=g
    refused 'in.out:1: .*format version 99' '#:format 99'
    refused 'in.out:1: lines end in CR alone' $'a;b 1\ra;c 2\r'
    refused 'in.out:1: expected a line of' 'Dear reader'
    expect_status 2 cgprof export missing.out
    assert_matches stderr 'cannot open missing.out'
    expect_status 2 cgprof export /dev/null
    assert_matches stderr 'is empty'
    expect_status 2 cgprof export /dev/zero
    assert_matches stderr 'binary data'
    head -c 20000000 /dev/zero | tr '\0' x >long.out
    expect_status 2 cgprof export long.out
    assert_matches stderr 'longer than 16 MiB'
}

test_a_cachegrind_function_includes_its_inlined_lines() {
    local body=('events: Ir' fl=a.h fn=f '1 2' fl=a.c fn=f '3 5')
    load_lines 'cmd: shop' "${body[@]}"
    assert_equal '7 a.c' "$(self f) $(function_field f .file)"
    assert_equal 'a.c:3 a.h:1' "$(function_field f '.lines | map("\(.file):\(.line)") | join(" ")')"
    load_lines 'version: 1' 'cmd: shop' "${body[@]}"
    assert_equal $'5\n2' "$(self f)" 'in a callgrind file they are two functions'
}

test_cachegrind_pieces_are_joined_whatever_was_read_before() {
    printf '%s\n' 'cmd: shop' 'events: Ir' fl=a.h fn=f '1 2' fl=a.c fn=f '3 5' >pieces.out
    printf '%s\n' 'events: Ir' fl=b.c fn=main cfn=f 'calls=1 1' '1 100' fn=f '1 100' >calls.out
    local expected=$'b.c 100\na.c 7'
    load_profile pieces.out calls.out
    assert_equal "$expected" "$(function_field f '"\(.file) \(.self.Ir)"')"
    load_profile calls.out pieces.out
    assert_equal "$expected" "$(function_field f '"\(.file) \(.self.Ir)"')"
}

# xdebug_request HEADING...: the lines of a request up to the end of {main}, as Xdebug 2.0 writes them.
xdebug_request() {
    printf '%s\n' "$@" 'cmd: a.php' 'part: 1' '' 'events: Time' fl=php:internal fn=php::strlen '3 100' \
        fl=b.php fn=work '2 20' cfn=php::strlen 'calls=1 0 0' '3 100' fl=a.php 'fn={main}'
}

test_xdebug_calls_without_a_file_reach_their_callee() {
    local main=('summary: 123' '0 3' cfn=work 'calls=1 0 0' '1 120')
    { xdebug_request 'version: 0.9.6' && printf '%s\n' "${main[@]}"; } >in.out
    expect_status 0 load_profile in.out
    assert_equal '' "$(<stderr)"
    assert_equal '3 123 120 1' \
        "$(jq '.functions | length' profile.json) $(inclusive '{main}' Time) $(inclusive work Time) $(calls work)"
    assert_equal php:internal "$(call_field work php::strlen .file)"
    load_profile <(sed 's/^version: .*/version: 1/' in.out)
    assert_equal b.php "$(call_field work php::strlen .file)" "by callgrind's rule"
}

test_a_killed_xdebug_request_is_read_with_a_warning() {
    local heading length
    for heading in 'version: 0.9.6' $'version: 1\ncreator: xdebug 3.2.0 (PHP 8.2.0)'; do
        xdebug_request "$heading" >request
        for length in $(seq 0 53); do
            head -c "-$length" request >in.out
            expect_status 0 load_profile in.out
            assert_matches stderr 'warning: the run never ended: in.out has a request without'
            assert_equal 120 "$(total Time)"
        done
        head -c -55 request >in.out
        load_profile in.out
        assert_equal 100 "$(total Time)" 'without the line that is half written'
        { cat request && printf '0 3\n\nsummary: 123'; } >whole
        expect_status 0 load_profile whole
        assert_equal '123 ' "$(total Time) $(<stderr)"
        expect_status 0 load_profile <(cat request && echo '==== NEW PROFILING FILE ====' && cat whole)
        assert_matches stderr 'never ended'
    done
}

test_public_profiles_give_their_known_figures() {
    local folder=$SOURCE/../shared/profiles file events totals top top_self checked=0
    [[ -e $folder/EXPECTED.tsv ]] || skip 'there is no ../shared/profiles'
    while IFS=$'\t' read -r file events totals top top_self _; do
        expect_status 0 load_profile "$folder/$file"
        # The first request of that file stops before its {main}.
        [[ $file == xdebug-2.0-appended.out ]] || refute_matches stderr 'never ended'
        assert_equal "$events: $totals" \
            "$(jq -r '"\(.events | join(" ")): \([.totals[.events[]]] | join(" "))"' profile.json)" "$file"
        jq -r '.events[0] as $event | [.functions[] | {name, cost: .self[$event]}] |
            (map(.cost) | max) as $most | map(select(.cost == $most)) |
            "\(if length > 1 then "-" else .[0].name end) \($most)"' profile.json >top
        assert_equal "$top $top_self" "$(<top)" "the top function of $file"
        # Negative costs can put a part above the whole.
        jq -e '.events[0] as $event | .totals[$event] as $total | .functions |
            any(.self[$event] < 0) or all(.inclusive[$event] <= $total)' profile.json >/dev/null ||
            fail "an inclusive cost passes the total in $file"
        checked=$((checked + 1))
    done < <(tail -n +2 "$folder/EXPECTED.tsv")
    ((checked > 0)) || fail 'the table is empty'
}

# Writes in.out, which fills several blocks even when packed.
write_large_profile() {
    awk 'BEGIN { srand(1); print "events: Ir"
        for (i = 0; i < 60000; i++) printf "fn=f%d\n1 %d\n", i % 7, rand() * 1e9 }' >in.out
}

test_packed_input_reads_as_plain() {
    local packer plain
    need zstd
    write_large_profile
    plain=$(cgprof export in.out)
    for packer in gzip zstd; do
        "$packer" -c in.out >packed
        assert_equal "$plain" "$(cgprof export packed)" "$packer"
        assert_equal "$plain" "$({ head -c 1 packed && sleep 0.1 && tail -c +2 packed; } | cgprof export -)" \
            "$packer from a slow pipe"
        { head -c 1001 in.out | "$packer" && "$packer" </dev/null && tail -c +1002 in.out | "$packer"; } >members
        assert_equal "$plain" "$(cgprof export members)" "$packer in three members"
    done
}

test_damaged_packed_input_is_refused() {
    local packer size length damaged
    need zstd
    write_large_profile
    for packer in gzip zstd; do
        "$packer" -c in.out >packed
        size=$(wc -c <packed)
        for length in 4 $((size / 2)) $((size - 1)); do
            head -c "$length" packed >damaged
            expect_status 2 cgprof export damaged
            assert_matches stderr 'damaged:[0-9]+: the compressed data is cut off'
        done
        { head -c -4 packed && printf XXXX; } >bad-check
        { cat packed && echo 'trailing junk'; } >bad-end
        for damaged in bad-check bad-end; do
            expect_status 2 cgprof export "$damaged"
            assert_matches stderr "cannot unpack the $packer data"
        done
    done
}

test_a_decompression_bomb_is_refused() {
    local packer
    need zstd
    awk 'BEGIN { line = sprintf("%4000s", ""); for (i = 0; i < 10000; i++) printf "%s%s", line, i % 99 ? "" : "\n" }' >blanks
    for packer in gzip zstd; do
        "$packer" -c blanks >bomb
        expect_status 2 cgprof export bomb
        assert_matches stderr 'unpacks to more than 500 times its size'
    done
}

test_folded_stacks_are_exact_under_recursion() {
    load_lines '# a comment' 'std::main;a;b;a;b;new int 1' 'std::main;a;a 10' '' 'std::main;b;a  100' \
        $'a\t1000' 'std::main;a;a 10'
    assert_equal '1121 121 1121 101 1' "$(total Samples) $(inclusive std::main Samples) $(inclusive a Samples) $(
        inclusive b Samples) $(inclusive 'new int' Samples)"
    assert_equal '1120 0 false' "$(self a Samples) $(self b Samples) $(function_field a .estimated)"
    assert_equal $'a 1000\nstd::main;a 20\nstd::main;a;b;new int 1\nstd::main;b;a 100' \
        "$(cgprof export --to=folded in.out | LC_ALL=C sort)"
    refused "in.out:2: expected a whole 64-bit count.*found '1.5'" 'a;b 1' 'a;c 1.5'
    refused 'in.out:2: .*more than 64 bits' 'a 9223372036854775807' 'a 1'
    refused 'in.out:1: the stack has more than 1000000 frames' "$(printf '%1000001s' '' | tr ' ' ';') 1"
}

test_folded_stacks_with_two_counts_are_refused() {
    refused "in.out:2: every stack has two counts.*cgprof diff" 'main;a 10 12' 'main 0 7'
    load_lines 'main;worker 1 10' 'main 7'
    assert_equal '10 17' "$(self 'worker 1' Samples) $(total Samples)"
    load_lines 'pool 1;worker 2 10' 'pool 1 7'
    assert_equal '17 10' "$(inclusive 'pool 1' Samples) $(self 'worker 2' Samples)"
    load_lines 'main;worker 1; 10'
    assert_equal 10 "$(self 'worker 1' Samples)"
}

test_perf_script_fields() {
    local clock='"cpu-clock"'
    load_lines '# ========' 'Web 2 [x] 7/8 [001] 1.000001: 250 cpu-clock: ' \
        $'\t4011 pay(int, void (*)())+0x1 (/bin/shop (deleted))' $'\t4012 main+0x2 (/bin/shop)' \
        $'\t7f00 [unknown] ([unknown])' '' \
        '    cc 9 1.000002: 5 cpu-clock:  4013 main+0x3 (/bin/shop)' \
        '    cc 9 1.000003: PERF_RECORD_EXIT(9:9):(1:1)' \
        '    cc 9 [000] 1.000004: sched:sched_switch: prev_comm=cc' $'\t4013 main (/bin/shop)'
    assert_equal '5 255 250 1' \
        "$(self main "$clock") $(inclusive main "$clock") $(inclusive '???' "$clock") $(self main '"sched:sched_switch"')"
    assert_equal '/bin/shop (deleted)' "$(function_field 'pay(int, void (*)())' .object)"
    load_profile --thread='Web 2*' in.out
    assert_equal 250 "$(total cpu-clock)"
    refused "in.out:2: expected a sample or a frame.*'Dear'" 'cc 9 1.0: 5 cycles:' 'Dear reader'
    printf 'PERFILE2\0' >perf.data
    expect_status 2 cgprof export perf.data
    assert_matches stderr "output of 'perf script'"
}

test_perf_script_without_a_time() {
    load_lines 'tmux: server  3618     250000 cycles:u: ' $'\t4011 f' $'\t4012 main' '' \
        '        worker 2  3619 cycles:u:            401000 g' \
        '        worker 2         30 cycles:u:            401000 g' \
        '        worker 3 1234567/1234568 [001] 12345678901 cycles:u:  ffffffff81000000 h' \
        '        worker 3 1234568 PERF_RECORD_EXIT(9:9):(1:1)'
    local event='"cycles:u"'
    assert_equal '250000 31 12345678901' "$(inclusive main "$event") $(self g "$event") $(self h "$event")"
    load_profile --thread='worker 2' in.out
    assert_equal 31 "$(total cycles:u)"
    load_profile --thread='tmux: server' in.out
    assert_equal 250000 "$(total cycles:u)"
    load_lines 'pool 123456 job: x;main 5'
    assert_equal 5 "$(self main Samples)" 'a folded stack'
}

test_perf_script_reads_the_same_with_any_fields() {
    local stacks period fields expected name='sum: 2 7'
    # shellcheck disable=SC2016
    local figures='.events[0] as $event | [.functions[] | [.name, .self[$event], .inclusive[$event]]] | sort'
    need perf
    cp "$(realpath "$(command -v awk)")" "$name"
    local program=("./$name" 'BEGIN { for (i = 0; i < 200000; i++) sum += sin(i) }')
    for stacks in --no-inherit -g; do
        perf record -q "$stacks" --sample-cpu -e cpu-clock -o perf.data -- "${program[@]}" ||
            skip 'perf cannot record here'
        for period in 'period,' ''; do
            expected=$(perf script -F "comm,tid,time,${period}event,ip,sym" | cgprof export - | jq -c "$figures")
            for fields in {,tid\,,pid\,tid\,}{,cpu\,}{,time\,}"$period"; do
                perf script -F "comm,${fields}event,ip,sym" >in.out
                assert_equal "$expected" "$(cgprof export in.out | jq -c "$figures")" "$stacks $fields"
                # With a time and no thread id, the 7 is taken for one.
                [[ $fields == *time* && $fields != *tid* ]] || expect_status 0 cgprof export --thread="$name" in.out
            done
        done
    done
}

test_perf_script_agrees_with_perf_report() {
    local stacks
    need perf
    for stacks in --no-inherit -g --per-thread; do
        perf record -q "$stacks" -e cpu-clock -o perf.data -- \
            awk 'BEGIN { for (i = 0; i < 500000; i++) sum += sin(i) }' || skip 'perf cannot record here'
        perf script -i perf.data | load_profile -
        assert_equal "$(perf report -i perf.data --stdio | sed -n 's/^# Event count (approx.): //p')" \
            "$(jq '.totals[.events[0]]' profile.json)" "the total with $stacks"
    done
}

test_progress_shows_on_a_terminal_only() {
    local slow='{ echo "a 1"; sleep 1.5; echo "a 2"; } | cgprof export -o out.json -'
    need script
    script -qec "$slow" terminal >/dev/null
    assert_matches terminal $'Reading the profile: 0 MB.*\r +\r'
    expect_status 0 bash -c "$slow"
    assert_equal '' "$(<stderr)"
}
