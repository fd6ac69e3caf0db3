# The threaded programs that must repeat under --deterministic=yes, for the tests and the benchmark.
# shellcheck shell=bash

# prepare_threaded NAME SIZE: builds it here, and sets `threaded` to its command and `threaded_options`
# to what the tool needs for it. Size 1 is small.
# shellcheck disable=SC2034
prepare_threaded() {
    local from=$SOURCE/tests/programs/threads
    threaded_options=(--cores=2)
    case $1 in
    openmp)
        gcc -g -O2 -fopenmp -o openmp "$from/openmp.c"
        threaded=("$PWD/openmp" "$2")
        ;;
    server)
        gcc -g -O2 -o server "$from/server.c"
        threaded=("$PWD/server" $(($2 * 5)))
        ;;
    zstd | xz)
        head -c $((1200000 + $2 * 50000)) "$(gcc -print-prog-name=cc1)" >input
        threaded=(zstd -T2 -B512K -c "$PWD/input")
        [[ $1 == zstd ]] || threaded=(xz -T2 -0 --block-size=256K -c "$PWD/input")
        ;;
    python) threaded=(/usr/bin/python3 -I -S -c "$(cat "$from/workers.py")") ;;
    rust)
        rustc -g -O --edition=2021 -o channels "$from/channels.rs"
        threaded=("$PWD/channels" "$2")
        ;;
    go)
        GOCACHE=$PWD/cache go build -o goroutines "$from/goroutines.go"
        threaded=("$PWD/goroutines")
        ;;
    node)
        # V8 seeds a hash table with the process id.
        threaded_options+=(--pin-pid=yes)
        threaded=("$(command -v node)" -e 'const kept = [];
            for (let i = 0; i < 200000; i++) kept[i % 1000] = {i, list: [i]};
            require("crypto").pbkdf2("a", "b", 1000, 8, "sha1", (_, key) => setTimeout(console.log, 20, key))')
        ;;
    *)
        [[ -e workloads ]] || g++ -g -O2 -o workloads "$from/workloads.cpp"
        threaded=("$PWD/workloads" "$1" "$2")
        ;;
    esac
}
