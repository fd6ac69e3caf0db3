# What every section of the benchmark can use: the workloads, and ways to run and time them.
# shellcheck shell=bash

USUAL_WORKLOADS=(swap sqlite lua bzip2 cc1plus)
# The tool is not tuned on the others, which show whether its speed carries over.
# shellcheck disable=SC2034
ALL_WORKLOADS=("${USUAL_WORKLOADS[@]}" perl jq xz sort node)
read -ra WORKLOADS <<<"${BENCH_WORKLOADS:-${USUAL_WORKLOADS[*]}}"
RUNS=${BENCH_RUNS:-3}
BASELINE_COMMIT=b0f3b75 # the first release
CACHES='--I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64'

# Each way to run a workload. Those that write a profile write it to the file `profile`.
declare -A SETUPS=(
    [none]='--tool=none'
    [cgprof]="--tool=cgprof --cgprof-out-file=profile $CACHES"
    [cgprof-portable]="--tool=cgprof --cgprof-out-file=profile --backend=portable $CACHES"
    [cgprof-cycles]="--tool=cgprof --cgprof-out-file=profile --cycle-sim=yes $CACHES"
    [cgprof-data]="--tool=cgprof --cgprof-out-file=profile --data=yes $CACHES"
    [cgprof-nosim]='--tool=cgprof --cgprof-out-file=profile --cache-sim=no'
    [cgprof-off]="--tool=cgprof --cgprof-out-file=profile --instr-atstart=no --region=never_run $CACHES"
    [baseline]="--tool=baseline --cgprof-out-file=profile $CACHES"
    [baseline-nosim]='--tool=baseline --cgprof-out-file=profile --cache-sim=no'
    [callgrind]='--tool=callgrind --callgrind-out-file=profile'
    [callgrind-sim]="--tool=callgrind --callgrind-out-file=profile --cache-sim=yes $CACHES"
    [callgrind-full]="--tool=callgrind --callgrind-out-file=profile --cache-sim=yes --branch-sim=yes $CACHES"
    [cachegrind-sim]="--tool=cachegrind --cachegrind-out-file=profile --cache-sim=yes $CACHES"
    [dhat]='--tool=dhat --dhat-out-file=profile'
    [memcheck]='--tool=memcheck --run-libc-freeres=no --run-cxx-freeres=no --undef-value-errors=no'
)
# These take the longest, so they run only once unless BENCH_RUNS is set.
SLOW_SETUPS=(cgprof-cycles callgrind-full cgprof-data dhat)

die() {
    echo "bench: $*" >&2
    exit 2
}

# All tools run from one folder, since its name is in the program's environment.
link_tools() {
    # shellcheck source=/dev/null
    . "$BUILD/tests/settings"
    mkdir "$TOOLS"
    ln -s "$VALGRIND_TOOLDIR"/* "$TOOLS"
    ln -sf "$BUILD"/libexec/cgprof/cgprof-* "$TOOLS"
    export VALGRIND VALGRIND_ARCH
}

# Builds the baseline's tool once, and puts it among the others. Fails without its commit.
link_baseline() {
    local folder=$BUILD/bench-baseline-$BASELINE_COMMIT tool=libexec/cgprof/cgprof-amd64-linux
    if [[ ! -x $folder/$tool ]]; then
        [[ $VALGRIND_ARCH == amd64 ]] && git -C "$SOURCE" cat-file -e "$BASELINE_COMMIT" 2>/dev/null || return
        echo "building $BASELINE_COMMIT in $folder" >&2
        mkdir -p "$folder"
        git -C "$SOURCE" archive "$BASELINE_COMMIT" | tar -x -C "$folder"
        (cd "$folder" && autoreconf --install && ./configure && make -j "$(nproc)" "$tool") >"$folder/log" 2>&1 ||
            die "the baseline does not build; see $folder/log"
    fi
    ln -sf "$folder/$tool" "$TOOLS/baseline-amd64-linux"
}

prepare_inputs() {
    mkdir "$INPUTS"
    gcc -g -Og -fno-builtin -o "$INPUTS/swap" "$SOURCE/examples/swap.c"
    head -c 4000000 "$(gcc -print-prog-name=cc1)" >"$INPUTS/cc1.head"
    g++ -E -o "$INPUTS/containers.ii" "$BENCH/workloads/containers.cpp"
    seq 200000 | awk '{ print $1 * 7919 % 100003 }' >"$INPUTS/numbers"
    cp "$BENCH"/workloads/{index.sql,trees.lua} "$INPUTS"
    if [[ ${BENCH_TENTH:-} == yes ]]; then
        truncate -s 400000 "$INPUTS/cc1.head"
        sed -i 's/i<150000/i<15000/' "$INPUTS/index.sql"
        sed -i 's/i=1,20 /i=1,2 /; s/i=1,100000 /i=1,10000 /' "$INPUTS/trees.lua"
    fi
    # Or the first run would change their access times, and say so in its profile.
    touch -a -d tomorrow "$INPUTS"/*
}

# download_source PACKAGE FILE
# Asks the machine's own Debian archive, with lists kept here so that the system's do not change.
download_source() {
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/none"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p none lists/partial cache "$(dirname "$2")"
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Identifier: Packages' 'Label: Debian' | sort -u >sources.list
    [[ -s sources.list ]] || die "apt knows no Debian archive. Run apt-get update."
    "${apt[@]}" update >&2
    "${apt[@]}" source --download-only "$1" >&2
    mv "$1"_*.orig.tar.gz "$2"
}

# unpack_source PACKAGE FOLDER: the upstream source of a Debian package, which is downloaded once.
unpack_source() {
    local archive=$BUILD/bench-$1/source.tar.gz
    [[ -e $archive ]] || download_source "$1" "$archive"
    mkdir -p "$2"
    tar -xf "$archive" -C "$2" --strip-components=1
}

# run_workload WORKLOAD SETUP [OPTIONS...]: leaves the files `log` (standard error) and `usage`
# (user seconds, system seconds, peak kilobytes).
run_workload() {
    local program options
    # shellcheck disable=SC2016
    case $1 in
    swap) program=("$INPUTS/swap") ;;
    sqlite) program=(sqlite3 :memory: ".read '$INPUTS/index.sql'") ;;
    lua) program=(lua5.4 "$INPUTS/trees.lua") ;;
    bzip2) program=(bzip2 -c "$INPUTS/cc1.head") ;;
    cc1plus) program=("$(gcc -print-prog-name=cc1plus)" -quiet -O2 "$INPUTS/containers.ii" -o -) ;;
    perl) program=(perl -ne '$seen{$_}++ for /\d\d?/g' "$INPUTS/numbers") ;;
    jq) program=(jq -s '.[:60000] | group_by(. % 1000) | map(add)' "$INPUTS/numbers") ;;
    xz) program=(xz -1 -T1 -c "$INPUTS/cc1.head") ;;
    sort) program=(sort --parallel=1 -n "$INPUTS/numbers" "$INPUTS/numbers") ;;
    node) program=(node -p 'Array.from({length: 2e5}, (_, i) => String(i * 7919 % 100003)).sort()[9]') ;;
    esac
    read -ra options <<<"${SETUPS[$2]}"
    rm -f profile
    VALGRIND_LIB=$TOOLS /usr/bin/time -o usage -f '%U %S %M' \
        "$VALGRIND" "${options[@]}" "${@:3}" "${program[@]}" </dev/null >output 2>log ||
        die "$1 failed under $2:"$'\n'"$(tail -n 20 log)"
    [[ ${SETUPS[$2]} != *-out-file=* || -s profile ]] || die "$2 wrote no profile of $1"
}

# cc1plus_recording VARIABLE: prints the path that the variable has, or else that of a new profile.
cc1plus_recording() {
    local recording=${!1:-profile}
    if [[ -z ${!1:-} ]]; then
        echo 'recording cc1plus' >&2
        run_workload cc1plus cgprof
    fi
    [[ -s $recording ]] || die "there is no profile at $recording. $1 must be an absolute path."
    echo "$recording"
}

# check_names KIND KNOWN_NAMES NAME...
check_names() {
    local name
    for name in "${@:3}"; do
        [[ " $2 " == *" $name "* ]] || die "there is no $1 '$name'; choose from: $2"
    done
}

# The median of the numbers on standard input, one to a line.
median() {
    sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# time_in_turn SETUP...: appends to WORKLOAD.SETUP.seconds, .kilobytes and .bytes (the profile's).
# Setups take turns, so that a change in the machine's load falls on all of them alike.
time_in_turn() {
    local workload run setup
    for workload in "${WORKLOADS[@]}"; do
        for ((run = 1; run <= RUNS; run++)); do
            echo "$workload, run $run of $RUNS" >&2
            for setup; do
                [[ $run == 1 || -v BENCH_RUNS || " ${SLOW_SETUPS[*]} " != *" $setup "* ]] || continue
                run_workload "$workload" "$setup"
                awk '{ print $1 + $2 }' usage >>"$workload.$setup.seconds"
                awk '{ print $3 }' usage >>"$workload.$setup.kilobytes"
                [[ ! -e profile ]] || stat -c %s profile >>"$workload.$setup.bytes"
            done
        done
    done
}
