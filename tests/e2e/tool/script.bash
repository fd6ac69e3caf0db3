# For the tests that run tests/programs/processes/script.c.
# shellcheck shell=bash

compile processes/script.c -static -pthread

# What one, ten and hundred cost in a file, in thousands: 120 is hundred once and ten twice.
work_in() {
    cgprof export --to=json "$1" |
        jq '[.functions[] | select(.name | test("^(one|ten|hundred)$")) | .self.Ir] | (add // 0) / 1000'
}

# assert_work EXPECTED [FILE]
assert_work() {
    local file=${2:-profile.out}
    assert_consistent "$file"
    assert_equal "$1" "$(work_in "$file")" "work in $file"
}

# assert_files 'NAME...' FILE...
assert_files() {
    assert_equal "$1" "$(printf '%s\n' "${@:2}" | sort | xargs)" files
}
