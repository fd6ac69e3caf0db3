# Runs CI's steps and sums them up. A failure stops nothing, so that one run shows every fault.
# shellcheck shell=bash

step_logs=$(mktemp -d)
trap 'rm -rf "$step_logs"' EXIT

# step NAME COMMAND...: a command that fails without naming a failed test counts as one itself.
step() {
    local log=$step_logs/latest status=0
    (set -o pipefail && "${@:2}" 2>&1 | tee "$log") || status=$?
    if ((status != 0)) && ! grep -q '^FAIL ' "$log"; then
        echo "FAIL $1 (status $status)"
        sed '/^ok /d' "$log" | tail -n 40 | sed 's/^/     | /'
    fi >>"$step_logs/all"
    cat "$log" >>"$step_logs/all"
}

count_results() {
    grep -c "^$1 " "$step_logs/all" || true
}

# Repeats each failure, since often only the end of a log is kept. Fails if there was one.
sum_up_steps() {
    grep -E '^(FAIL | {5}\| )' "$step_logs/all" || true
    echo "$(count_results ok) passed, $(count_results FAIL) failed, $(count_results skip) skipped"
    (($(count_results FAIL) == 0))
}
