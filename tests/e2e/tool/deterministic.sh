# What --deterministic=yes pins, apart from threads and time.
# shellcheck shell=bash

# shellcheck source=tests/e2e/tool/repeats.bash
. "$SOURCE/tests/e2e/tool/repeats.bash"

test_every_pinned_source_repeats() {
    compile processes/noisy.c
    assert_repeats "$PWD/noisy"
    assert_equal "HOME=/nonexistent LANG=C PATH=/usr/local/bin:/usr/bin:/bin TZ=UTC0" \
        "$(grep -o '^[A-Z_]*=[^ ]*' first | xargs)"
    assert_equal "affinity 1 online 1 configured 1 core 0" "$(grep -E '^(affinity|online|configured|core) ' first | xargs)"
    assert_equal "$(by_processor 5 4)" "$(grep -E '^(AT_RANDOM|getrandom|u?random|rdrand) ' first | cut -d' ' -f2 | sort -u | wc -l)"
}

test_the_program_s_folder_does_not_show() {
    need rustc
    rustc -O --edition=2021 -o program "$PROGRAMS/threads/channels.rs"
    compile processes/noisy.c
    local name folder
    for name in program noisy; do
        for folder in a a_longer_name; do
            mkdir -p $folder
            cp -p $name $folder
            (cd $folder && profile --deterministic=yes ./$name)
        done
        assert_equal "$(grep ^totals a/profile.out)" "$(grep ^totals a_longer_name/profile.out)" $name
    done
}

test_the_memory_map_is_the_program_s_own() {
    profile --deterministic=yes cat /proc/self/maps
    assert_matches stdout '^[0-9a-f]+-[0-9a-f]+ r-xp [0-9a-f]{8} 00:01 [0-9]+ /proc/self/exe$'
    assert_matches stdout ' r-xp .* /.*/libc\.so\.6$'
    assert_matches stdout ' rw.p .* \[stack\]$'
    refute_matches stdout 'cgprof|valgrind|vgdb'
}

test_cores_are_as_many_as_asked_for() {
    compile processes/noisy.c -static
    profile --deterministic=yes --cores=70 ./noisy
    assert_equal "affinity 70 online 70 configured 70" "$(grep -E '^(affinity|online|configured) ' stdout | xargs)"
    assert_matches profile.out '^desc: Options: .* --seed=0 --cores=70$'
    profile --deterministic=yes --cores=3 grep -c ^processor /proc/cpuinfo
    assert_equal 3 "$(cat stdout)"
    profile --deterministic=yes --cores=3 --trace-children=yes taskset -c 2 nproc
    assert_equal 3 "$(cat stdout)"
    local value
    for value in 0 1025 two ''; do
        expect_status 2 valgrind_tool cgprof --deterministic=yes --cores=$value true
        assert_matches stderr 'from 1 to 1024'
    done
    expect_status 2 valgrind_tool cgprof --cores=2 true
    assert_matches stderr 'needs --deterministic=yes'
}

test_dates_agree_with_the_date_command() {
    local date
    for date in 1970-01-01 2000-02-29T23:59:59 '2024-12-31 12:30' 2099-03-01T00:00:01Z @1900000000; do
        profile --deterministic=yes "--date=$date" date +%s
        assert_equal "$(date -u -d "$date" +%s)" "$(cat stdout)" "$date"
    done
    assert_matches profile.out '^desc: Options: .* --date=@1900000000$'
    for date in 2023-02-29 2023-13-01 1969-12-31 2100-01-01 2023-1-1 2023-01-01T24:00 @-1 @ tomorrow ''; do
        expect_status 2 valgrind_tool cgprof --deterministic=yes "--date=$date" true
        assert_matches stderr 'such as 2030-01-31'
    done
}

test_with_a_date_a_new_file_is_not_from_the_future() {
    printf 'made: source\n\t@touch made\n' >Makefile
    touch source
    profile --deterministic=yes make
    assert_matches stderr 'in the future'
    profile --deterministic=yes --date=now make
    refute_matches stderr 'in the future'
    [[ $(unpinned) == *"the date"* ]] || fail "the date is not named: $(unpinned)"
}

test_pinned_ids_repeat_and_work() {
    compile threads/ids.c
    assert_repeats --pin-pid=yes --trace-children=yes --cgprof-out-file=profile.out.%p "$PWD/ids"
    ./ids | grep -v '^id of' | diff - <(grep -Ev '^(id of|totals)' first)
    assert_equal 4 "$(awk '/^id of/ { print $NF }' first | sort -u | wc -l)" "different ids"
    [[ $(unpinned) != *"process id"* ]] || fail "the process id is still named"
}

test_each_thing_that_can_differ_is_named() {
    compile threads/outside.c -static
    local way cause
    echo >unread
    profile --deterministic=yes ./outside temporary
    assert_equal "" "$(unpinned)"
    while read -r way cause; do
        echo | profile --deterministic=yes ./outside "$way"
        assert_equal "$cause" "$(unpinned)" "$way"
    done <<'END'
input input
child the process id, when children end
link the process id
memory shared memory
io asynchronous I/O
load the state of the system
new_file the times of files
unread_file the times of files
temporary a file name that was taken
port port numbers
lock threads that block in the kernel
END
    VALGRIND_LIB=$TOOLS "$VALGRIND" --tool=cgprof --deterministic=yes --cgprof-out-file=profile.out ./outside signal &
    until [[ -e ready ]]; do sleep 0.05; done
    kill -USR1 $!
    wait $!
    assert_equal "signals from outside" "$(unpinned)"
}

test_without_it_the_same_program_varies() {
    compile processes/noisy.c -static
    profile ./noisy
    mv stdout first
    profile ./noisy
    (($(diff first stdout | grep -c '^>') >= 10)) || fail "the program has no noise to remove"
}

test_interpreters_repeat() {
    # shellcheck disable=SC2016
    assert_repeats perl -e 'my %h = map { $_ => rand } 1 .. 500; print join(",", (keys %h)[0 .. 9]), time'
    assert_repeats lua5.4 -e 'local t = {} for i = 1, 500 do t["k" .. math.random(1e6)] = i end print(next(t))'
    assert_repeats sqlite3 :memory: "select random(), datetime('now')"
}

test_python_repeats() {
    need /usr/bin/python3
    assert_repeats /usr/bin/python3 -S -c 'print({str(i) for i in range(30)})'
}

test_the_seed_chooses_the_randomness_and_the_user_is_told() {
    compile processes/noisy.c -static
    profile -q --deterministic=yes --seed=1 ./noisy
    assert_matches stderr 'randomness predictable'
    mv stdout first
    profile --deterministic=yes --seed=2 ./noisy
    assert_equal "AT_RANDOM getrandom urandom random$(by_processor ' rdrand' '')" \
        "$(diff first stdout | awk '/^>/ { print $2 }' | xargs)"
    expect_status 2 valgrind_tool cgprof --seed=2 true
    assert_matches stderr 'needs --deterministic=yes'
}

test_cpu_models_of_x86_64() {
    only_on amd64 'the models are its own'
    compile processes/noisy.c -static
    profile --deterministic=yes --cpu=x86-64-v2 ./noisy
    assert_equal "avx2 0 sse4.2 1" "$(grep -E '^(avx2|sse4)' stdout | xargs)"
    assert_matches profile.out '^desc: CPU: x86-64-v2$'
    profile --deterministic=yes ./noisy
    assert_matches stdout '^avx2 1$'
    expect_status 2 valgrind_tool cgprof --cpu=x86-64-v4 true
    assert_matches stderr 'must be x86-64-v2, x86-64-v3 or host'
}

# The bits of AT_HWCAP are those of Linux's asm/hwcap.h: 3 is fp and asimd, and 507 adds aes to atomics.
test_cpu_models_of_arm64() {
    only_on arm64 'the models are its own'
    compile processes/noisy.c -static
    profile --cpu=armv8-a ./noisy
    assert_equal "hwcap 3 hwcap2 0 hwcap_in_file 3" "$(grep ^hwcap stdout | xargs)"
    assert_matches profile.out '^desc: CPU: armv8-a$'
    profile --deterministic=yes ./noisy
    assert_equal "hwcap 507 hwcap2 0 hwcap_in_file 507" "$(grep ^hwcap stdout | xargs)"
    # Lines of 64 bytes, and no dc zva.
    assert_equal "ctr_el0 $((0x8444c004)) dczid_el0 16" "$(grep -E '^(ctr|dczid)_el0' stdout | xargs)"
    profile --deterministic=yes grep ^Features /proc/cpuinfo
    assert_equal "Features : fp asimd aes pmull sha1 sha2 crc32 atomics" "$(xargs <stdout)"
    expect_status 2 valgrind_tool cgprof --cpu=x86-64-v3 true
    assert_matches stderr 'must be armv8-a, armv8.1-a or host'
}

test_an_unusual_page_size_is_recorded() {
    profile --deterministic=yes getconf PAGESIZE
    assert_equal "$(getconf PAGESIZE)" "$(cat stdout)"
    assert_equal "$(sed '/^4096$/d' stdout)" "$(sed -n 's/^desc: Page size: \(.*\) B$/\1/p' profile.out)"
}

test_children_repeat_and_keep_what_they_are_given() {
    compile processes/noisy.c -static
    KEPT_ONE=1 DROPPED=1 profile --deterministic=yes --trace-children=yes '--keep-env=KEPT_*' \
        sh -c 'GIVEN=2 ./noisy >one; sleep 0.01; ./noisy >two'
    assert_equal "GIVEN=2 KEPT_ONE=1" "$(grep -Eo '^(GIVEN|KEPT_ONE|DROPPED|LD_PRELOAD|VALGRIND\w*)=\S*' one | sort | xargs)"
    [[ $(grep ^getrandom one) != "$(grep ^getrandom two)" ]] || fail "two children got the same numbers"
    compile processes/launcher.c -static
    assert_repeats --trace-children=yes "$PWD/launcher" "$PWD/noisy"
    assert_between 1700000000100000000 1700000001000000000 "$(awk '$1 == "clock" { print $2; exit }' first)" \
        "the time after a sleep and an exec"
}

test_the_file_records_what_a_comparison_depends_on() {
    compile processes/noisy.c -Wl,--build-id=0x0123456789abcdef
    profile --deterministic=yes --seed=5 --region=main ./noisy
    assert_matches profile.out "^desc: Valgrind: $("$VALGRIND" --version | cut -d- -f2)$"
    assert_matches profile.out '^desc: Options: .*--deterministic=yes --seed=5 --region=main$'
    assert_matches profile.out "^#:object 0123456789abcdef $PWD/noisy$"
    assert_matches profile.out '^desc: End: exit status 0$'
    expect_status 3 valgrind_tool cgprof --cgprof-out-file=profile.out sh -c 'exit 3'
    assert_matches profile.out '^desc: End: exit status 3$'
    # shellcheck disable=SC2016
    expect_status 143 valgrind_tool cgprof --deterministic=yes --cgprof-out-file=profile.out sh -c 'kill $$'
    assert_matches profile.out '^desc: End: signal$'
    assert_matches profile.out '^desc: Unpinned: the process id$'
}
