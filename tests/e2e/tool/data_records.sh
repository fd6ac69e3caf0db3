# The data profile as the tool writes it, read without the front end.
# shellcheck shell=bash

# Gives each object a label: a global's name, the allocating function, `stack`, or another's name.
# shellcheck disable=SC2016
NAMES='
    /^fn=/ { name = substr($0, 4) }
    $1 == "#:function" { functions[$2] = name }
    $1 == "#:heap-line" { askers[$2] = functions[$3] }
    $1 == "#:data-heap" { objects[$2] = askers[$3] }
    $1 == "#:data-global" { objects[$2] = $6 }
    $1 == "#:data-stack" { objects[$2] = "stack" }
    $1 == "#:data-other" { objects[$2] = $3 }'

profile_data() {
    expect_status 0 valgrind_tool cgprof --cgprof-out-file=profile.out --compress-strings=no --data=yes "$@"
    assert_uses_add_up profile.out*
}

profile_case() {
    [[ -e data ]] || compile heap/data.c -pthread
    profile_data "${@:2}" ./data "$1"
}

# In every part, and each miss has one cause.
assert_uses_add_up() {
    awk '
        BEGIN { split("Dr Dw D1mr D1mw DLmr DLmw", names); names[12] = "StallMem" }
        $1 == "events:" { for (i = 2; i <= NF; i++) column[$i] = i }
        $1 == "#:data-use" {
            for (i in names) sum[i] += $(14 + i)
            if ($17 + $18 != $21 + $22 + $23 || $25 + 0 > $24 + 0 || $24 + 0 < 64 * ($17 + $18)) wrong = $0 "\n"
        }
        $1 == "totals:" {
            parts++
            for (i in names) {
                total = names[i] in column ? $(column[names[i]]) : 0
                if (sum[i] != total + 0) wrong = wrong FILENAME ": " sum[i] " " names[i] " of " total "\n"
                sum[i] = 0
            }
        }
        END { printf "%s", wrong; exit wrong != "" || parts == 0 }' "$@" >&2 || fail "the uses do not add up"
}

# uses OBJECT FUNCTION: a line for each record, with its fields from the size on.
uses() {
    awk -v object="$1" -v user="$2" "$NAMES"'
        $1 == "#:data-use" && objects[$2] == object && functions[$6] == user { print }' profile.out | cut -d' ' -f9-
}

# use_sums OBJECT FUNCTION FIELD...: field 1 is the size.
use_sums() {
    uses "$1" "$2" | awk -v fields="${*:3}" '
        { for (i = 1; i <= NF; i++) sum[i] += $i }
        END { count = split(fields, list); for (i = 1; i <= count; i++) print sum[list[i]] + 0 }' | xargs
}

# heap_objects FUNCTION: blocks, bytes, the smallest and the largest size, and unread bytes.
heap_objects() {
    awk -v asker="$1" "$NAMES"'$1 == "#:data-heap" && objects[$2] == asker { print $7, $8, $9, $10, $11 }' profile.out
}

# A line for each thread that writes to a shared line in bump: object, thread, offset, bytes, writes.
bumps() {
    awk "$NAMES"'
        $1 == "#:data-writer" && functions[$6] == "bump" { writes[objects[$2] " " $3 " " $9 " " $10] += $11 }
        END { for (side in writes) print side, writes[side] }' profile.out | sort
}

test_known_strides_causes_and_bytes_used() {
    local backend
    for backend in native portable; do
        profile_case patterns --backend=$backend
        assert_equal "6144 6144 4096 0 393216 49152" "$(use_sums patterns walk 7 9 14 15 16 17)" "a walk"
        assert_matches <(uses patterns walk) '^8 [0-9]+ 131016 64 64 '
        assert_equal "" "$(uses patterns walk | awk '$2 % 64 != 8')" "offsets of another field"
        assert_equal "1 131072 131072 131072 114688" "$(heap_objects patterns)"
        assert_equal "1600 16 0 1584 1600" "$(use_sums table collide 9 13 14 15 17)" "16 lines in one set"
        assert_matches <(uses table collide) '^1 [0-9]+ 61440 4096 4096 '
    done
    assert_matches profile.out "^#:data-global [0-9]+ [0-9]+ $(printf %#x "0x$(nm data | awk '$3 == "table" { print $1 }')") 65536 table$"
    assert_between 1 10 "$(use_sums stack patterns 7)" "reads of the stack"
}

test_a_region_knows_the_blocks_from_before_it() {
    profile_case patterns --region=walk
    assert_equal "6144 49152" "$(use_sums patterns walk 7 17)"
    assert_equal "0 0 131072 131072 0" "$(heap_objects patterns)"
    assert_equal "" "$(uses table collide)"
}

test_offsets_are_counted_as_by_dhat() {
    profile_case small_blocks
    expect_status 0 valgrind_tool dhat --dhat-out-file=dhat.out ./data small_blocks
    # DHAT writes a run as its negated length and then its count.
    assert_equal "$(jq -r '.pps[] | select(.tbk == 300) | .acc[]' dhat.out |
        awk '$1 < 0 { run = "*" (-$1); next } { print $1 run; run = "" }' | xargs)" \
        "$(awk "$NAMES"'$1 == "#:data-offsets" && objects[$2] == "small_blocks"' profile.out | cut -d' ' -f3-)"
    assert_matches profile.out '^#:data-offsets [0-9]+ 600\*8 0 100\*3 0\*4 600\*4 '
    assert_equal "300 21600 72 72 $((300 * (72 - 8 - 4 - 5)))" "$(heap_objects small_blocks)"
    profile_case small_blocks --deterministic=yes # where the tool makes the system call itself
    assert_equal "300 21600 72 72 $((300 * (72 - 8 - 4 - 5)))" "$(heap_objects small_blocks)"
}

test_resized_blocks_and_pools() {
    profile_case resize
    assert_equal $'1 100 100 100 0\n1 100000 100000 100000 99999' "$(heap_objects resize)"
    profile_case pool
    assert_equal "100 1200 12 12 1200" "$(heap_objects take_from_pool)"
    assert_equal "4 4 4 0 100" "$(use_sums take_from_pool take_from_pool 1 2 3 4 8)"
    assert_equal "" "$(heap_objects pool)" "the supply"
}

test_only_lines_written_side_by_side_are_shared() {
    local deterministic
    for deterministic in no yes; do
        profile_case sharing --deterministic=$deterministic
        assert_equal "counter 1 16 0xff0000 1000
counter 3 16 0xff0000 1000
pair 1 0 0xff 1000
pair 2 8 0xff00 1000" "$(bumps)"
    done
    profile_case reuse
    assert_equal "" "$(bumps)" "a block that was freed in between"
}

test_the_rest_of_the_profile_stays_the_same() {
    compile heap/data.c -pthread
    local options
    for options in --backend=native --backend=portable --D1=49152,12,64 --cycle-sim=yes; do
        profile_data --deterministic=yes $options ./data sharing
        mv profile.out with.out
        profile --deterministic=yes $options ./data sharing
        assert_equal "$(grep '^totals:' profile.out)" "$(grep '^totals:' with.out)" "$options"
        refute_matches profile.out '^#:data'
    done
}

test_both_back_ends_write_the_same_records() {
    local backend caches
    for caches in --D1=32768,8,64 '--D1=2048,32,64 --I1=1024,2,64 --LL=4096,2,64'; do
        for backend in native portable; do
            # shellcheck disable=SC2086
            profile_data --deterministic=yes --backend=$backend $caches sort "$SOURCE/README.md"
            grep -E '^(#:data|totals:)' profile.out >$backend
        done
        cmp native portable
    done
}

test_a_library_that_is_loaded_again_keeps_its_globals() {
    gcc -shared -fPIC -o library.so -x c - <<<'volatile int loads[4]; void note(void) { loads[1] = 1; }'
    profile_case reload
    assert_equal 3 "$(use_sums loads note 8)" writes
    assert_equal 1 "$(grep -c '^#:data-global .* 16 loads$' profile.out)" objects
}

test_stalls_go_to_the_object_that_misses() {
    profile_case patterns --cycle-sim=yes
    load_profile profile.out
    assert_between 1000 1000000 "$(use_sums patterns walk 18)" StallMem
    assert_equal "$(self walk StallMem)" "$(($(use_sums patterns walk 18) + $(use_sums stack walk 18)))"
}

test_parts_forks_and_faults_add_up() {
    local options
    for options in --combine-dumps={no,yes}" "--separate-threads={no,yes} --contexts=no --skip-plt=no \
        --toggle-collect=side_by_side --dump-every-bb=20000 '--instr-atstart=no --region=walk'; do
        rm -f profile.out*
        # shellcheck disable=SC2086
        profile_case upheavals $options
        load_profile profile.out*
    done
}

test_no_count_is_lost_with_very_many_contexts() {
    compile calls/many_contexts.c
    profile_data ./many_contexts
    assert_between 1 101000 "$(grep -c '^#:data-use ' profile.out)" uses
    load_profile profile.out
}

test_what_the_option_needs() {
    local option
    for option in --cache-sim=no --heap=no --D1=32768,8,128; do
        expect_status 2 valgrind_tool cgprof --data=yes $option true
        assert_matches stderr 'it needs .*(--cache-sim=yes|64 bytes)'
    done
}
