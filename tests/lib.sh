# What every end-to-end test can use. tests/run sources this, then the test's file, and calls one
# test_ function under `set -eu -o pipefail` in an empty folder, with the built commands on PATH.
# shellcheck shell=bash

: "${SOURCE:?the top of the source tree}" "${BUILD:?the top of the build tree}"
BREACH='the profile fails its own'' check: ' # in two pieces, or a copy of this file would count as one
PROGRAMS=$SOURCE/tests/programs
ASSEMBLY=$PROGRAMS/$VALGRIND_ARCH

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# tests/run fails a test that meets a profile's warning about itself, unless it has called this.
expect_breach() {
    touch .expects-breach
}

# Ends the test as skipped, for want of an optional program.
need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# only_on amd64|arm64 REASON: skips the test on the other processor.
only_on() {
    [[ $VALGRIND_ARCH == "$1" ]] || skip "only on $1: $2"
}

# by_processor FOR_AMD64 FOR_ARM64: prints one of them.
by_processor() {
    if [[ $VALGRIND_ARCH == amd64 ]]; then echo "$1"; else echo "$2"; fi
}

# The file that cgprof check records by default.
# shellcheck disable=SC2034
BASELINE=$(by_processor cgprof.baseline cgprof.arm64.baseline)

# host_baseline FIXTURE: prints an x86-64 baseline of tests/fixtures as if it were this processor's.
host_baseline() {
    sed "$(by_processor '' '/^benchmark /a setting Architecture: arm64')" "$SOURCE/tests/fixtures/$1"
}

# assert_equal EXPECTED ACTUAL [WHAT]
assert_equal() {
    [[ $1 == "$2" ]] || fail "${3:-value}: expected '$1', got '$2'"
}

# assert_between LOW HIGH ACTUAL [WHAT], for whole numbers
assert_between() {
    [[ $3 =~ ^-?[0-9]+$ ]] && (($1 <= $3 && $3 <= $2)) && return
    fail "${4:-value}: expected $1 to $2, got '$3'"
}

# assert_near EXPECTED ACTUAL TOLERANCE [WHAT]
assert_near() {
    assert_between $(($1 - $3)) $(($1 + $3)) "$2" "${4:-value}"
}

# assert_matches FILE EXTENDED_REGEX
assert_matches() {
    grep -Eq -- "$2" "$1" || fail "nothing matches /$2/ in $1:"$'\n'"$(head -n 60 "$1")"
}

# refute_matches FILE EXTENDED_REGEX
refute_matches() {
    [[ -e $1 ]] || fail "$1 is missing"
    if grep -En -- "$2" "$1" >&2; then
        fail "/$2/ should not match in $1"
    fi
}

# expect_status STATUS COMMAND...: leaves the command's output in the files stdout and stderr.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    ((status == expected)) || fail "$* exited with $status, not $expected:"$'\n'"$(tail -n 30 stderr)"
}

# compile SOURCE [FLAGS...]: builds tests/programs/SOURCE here, named without its extension.
# Assembly comes from this processor's folder there.
compile() {
    local source=$PROGRAMS/$1 name=${1##*/} compiler=gcc flags=(-g -O1 -fno-builtin)
    shift
    case $source in
    *.cpp) compiler=g++ ;;
    *.s) source=$ASSEMBLY/$name flags=(-g -nostdlib -static) ;;
    esac
    "$compiler" "${flags[@]}" -I"$SOURCE/include" -I"$PROGRAMS" -isystem "$VALGRIND_INCLUDEDIR" \
        -o "${name%.*}" "$source" "$@"
}

# In Debian 12's Rust, that function is still a feature to ask for.
rustc_with_black_box() {
    RUSTC_BOOTSTRAP=1 rustc -Astable_features '-Zcrate-attr=feature(bench_black_box)' "$@"
}

# Runs any Valgrind tool from cgprof's tool folder, so that all see the same environment.
valgrind_tool() {
    VALGRIND_LIB=$TOOLS "$VALGRIND" "--tool=$1" "${@:2}"
}

# profile [OPTIONS...] PROGRAM [ARGS...]: writes the files profile.out and profile.json.
profile() {
    expect_status 0 valgrind_tool cgprof --cgprof-out-file=profile.out "$@"
    load_profile profile.out
    grep -oE "${BREACH}[^\"]*" profile.json >&2 || true # the next profile would replace the evidence
}

# Makes FILE the profile that total, self, inclusive and calls answer from.
load_profile() {
    cgprof export --to=json -o profile.json "$@"
}

# total EVENT
total() {
    jq --arg event "$1" '.totals[$event]' profile.json
}

# function_field NAME JQ_PATH: prints one line for each function of that name.
function_field() {
    jq -r --arg name "$1" ".functions[] | select(.name == \$name) | $2" profile.json
}

# self FUNCTION [EVENT], inclusive FUNCTION [EVENT], calls FUNCTION
self() { function_field "$1" ".self.${2:-Ir}"; }
inclusive() { function_field "$1" ".inclusive.${2:-Ir}"; }
calls() { function_field "$1" .calls; }

# call_field CALLER CALLEE JQ_PATH: of the calls from one function to another.
call_field() {
    function_field "$1" ".callees[] | select(.name == \"$2\") | $3"
}

# The totals of a file of any tool, in the order given: stock_totals FILE EVENT...
stock_totals() {
    awk -v wanted="${*:2}" '
        $1 == "events:" { for (i = 2; i <= NF; i++) column[$i] = i }
        $1 == "summary:" || $1 == "totals:" { split($0, totals) }
        END {
            count = split(wanted, names)
            for (i = 1; i <= count; i++) {
                value = totals[column[names[i]]]
                printf "%s%s", value == "" ? 0 : value, i < count ? " " : "\n"
            }
        }' "$1"
}

# Checks what holds for every profile of cgprof's, on the raw file: for each event, what goes into a
# function by calls is at least its self cost and at most the total, and the contexts add up.
assert_consistent() {
    awk -f "$SOURCE/tests/consistent.awk" "${1:-profile.out}" || fail "${1:-profile.out} is inconsistent"
}

# assert_same_as_cachegrind PROGRAM CACHE_OPTION...: by the rules in docs/numbers.md. Leaves the
# number of functions in the file `compared`.
assert_same_as_cachegrind() {
    local compare=$SOURCE/tests/compare/cachegrind ours theirs
    local -x LD_BIND_NOW=1
    read -ra ours < <("$compare" options cgprof)
    read -ra theirs < <("$compare" options cachegrind)
    expect_status 0 valgrind_tool cachegrind "${theirs[@]}" --branch-sim=yes --cachegrind-out-file=peer.out "${@:2}" "$1"
    profile "${ours[@]}" "${@:2}" "$1" # as users run it, with PLT stubs charged to their callers
    "$compare" totals profile.out peer.out >/dev/null || fail "cachegrind's totals differ with $*"
    profile "${ours[@]}" --branch-sim=yes --skip-plt=no "${@:2}" "$1"
    "$compare" functions profile.out peer.out >compared || fail "cachegrind differs with $*"
    assert_consistent profile.out
}
