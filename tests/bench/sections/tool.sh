# The CPU time and peak memory of the tool, beside those of Valgrind's own tools.
# A missed target is shown but is no failure, since times depend on the machine and its load.
# BENCH_SETUPS chooses among the setups, and ratios that need the others are left out.
# shellcheck shell=bash

was_run() {
    [[ " ${setups[*]} " == *" $1 "* ]]
}

label() {
    printf '%-34s' "$1"
}

heading() {
    echo
    label "$1"
    printf ' %8s' "${WORKLOADS[@]}" "${@:2}"
    echo
}

# medians SETUP QUANTITY: one line for each workload.
medians() {
    local workload
    for workload in "${WORKLOADS[@]}"; do
        median <"$workload.$1.$2"
    done
}

# figures TITLE QUANTITY DIVISOR SETUP...
figures() {
    local setup
    heading "$1"
    for setup in "${@:4}"; do
        was_run "$setup" || continue
        label "  $setup"
        medians "$setup" "$2" | awk -v unit="$3" '{ printf " %8.2f", $1 / unit } END { print "" }'
    done
}

# ratio QUANTITY SETUP OTHER_SETUP [TARGET...]: a target is a bound on the mean, such as '>=4'.
ratio() {
    was_run "$2" && was_run "$3" || return 0
    label "  $2 / $3"
    paste <(medians "$2" "$1") <(medians "$3" "$1") | awk -v targets="${*:4}" '
        function meets(value, target, bound) {
            bound = target
            sub(/^[<>=]+/, "", bound)
            bound += 0
            if (value == bound) return target ~ /=/
            return target ~ /^>/ ? value > bound : value < bound
        }
        { printf " %8.2f", $1 / $2; logs += log($1 / $2) }
        END {
            mean = exp(logs / NR)
            printf " %8.2f", mean
            count = split(targets, list, " ")
            for (i = 1; i <= count; i++)
                printf "%s %s %s", (i > 1 ? "," : "  "), list[i],
                    (meets(mean, list[i]) ? "met" : "MISSED")
            print ""
        }'
}

read -ra setups <<<"${BENCH_SETUPS:-none cgprof baseline cgprof-portable cgprof-cycles cgprof-data cgprof-nosim baseline-nosim cgprof-off callgrind callgrind-sim callgrind-full cachegrind-sim dhat}"
if [[ ${setups[*]} == *baseline* ]] && ! link_baseline; then
    echo "The baseline is left out: it needs x86-64, and commit $BASELINE_COMMIT in this checkout."
    mapfile -t setups < <(printf '%s\n' "${setups[@]}" | grep -v baseline)
fi
time_in_turn "${setups[@]}"

echo "$("$VALGRIND" --version), median of $RUNS. A name ending in -sim is --cache-sim=yes,"
echo 'in -nosim is --cache-sim=no, and in -off is --instr-atstart=no, outside a --region.'
echo 'One in -cycles is --cycle-sim=yes, and in -full is --cache-sim=yes --branch-sim=yes.'
echo "One in -data is --data=yes. The baseline is commit $BASELINE_COMMIT."
[[ -v BENCH_RUNS ]] || echo "${SLOW_SETUPS[*]}: one run each, since BENCH_RUNS is not set."
figures 'CPU seconds, user and system' seconds 1 "${setups[@]}"
figures 'Peak memory, MiB' kilobytes 1024 "${setups[@]}"
figures 'Size of the profile, KiB' bytes 1024 cgprof cgprof-data cgprof-nosim callgrind callgrind-sim

heading 'Ratio of CPU time' geomean targets
ratio seconds cgprof baseline '<=0.85'
ratio seconds cgprof-nosim baseline-nosim '<=0.85'
ratio seconds callgrind-sim cgprof '>=4' '>=6.5'
ratio seconds cachegrind-sim cgprof '>1' '>=2'
ratio seconds callgrind cgprof-nosim '>=4'
ratio seconds callgrind-sim cgprof-portable '>=3'
ratio seconds callgrind-full cgprof-cycles '>=1'
ratio seconds dhat cgprof-data '>1'
ratio seconds cgprof none
ratio seconds cgprof-nosim none '<=1.25'
ratio seconds cgprof-off none '<=1.05'

heading 'Ratio of peak memory' geomean targets
ratio kilobytes cgprof callgrind-sim '<=1.5' '<=1.25'
ratio kilobytes cgprof-data cgprof '<=2'
ratio kilobytes cgprof-nosim callgrind '<=1.5' '<=1.25'
