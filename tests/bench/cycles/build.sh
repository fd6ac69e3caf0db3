# Builds the cases of section cycles, and keeps the binaries in the build folder.
# shellcheck shell=bash

export BINARIES=$BUILD/bench-cycles DRIVERS=$BENCH/workloads/cycles

# program_builds HALF: a line "NAME-LEVEL AMOUNT_OF_WORK" for each.
program_builds() {
    awk '!/^#/ { for (i = 2; i <= NF; i++) { sub(/:/, " ", $i); print $1 "-" $i } }' "$DRIVERS/$1/builds"
}

arguments_of() {
    [[ $1 == */pairs/* ]] || program_builds "${1%%/*}" | awk -v name="${1##*/}" '$1 == name { print $2 }'
}

# compile NAME HEADER COMMAND...: unless that command has made it from the same header and sources.
compile() {
    local binary=$BINARIES/$1 word key
    key=$({
        echo "${@:3}"
        "$3" --version
        for word in "${@:2}"; do [[ $word != /* ]] || cat "$word"; done
    } | sha256sum)
    [[ -e $binary && -e $binary.key && $(<"$binary.key") == "$key" ]] && return
    echo "building $1" >&2
    mkdir -p "$(dirname "$binary")"
    rm -f "$binary.key"
    "${@:3}" -o "$binary" -lm
    echo "$key" >"$binary.key"
}

build_pair() {
    compile "$1" "$BENCH/cycles/pair.h" gcc -std=c11 -g -O2 -march=x86-64-v3 -fno-tree-vectorize \
        "$BENCH/cycles/${1/\/pairs/}.c" "$BENCH/cycles/pair.c"
}

build_program() {
    local name=${1##*/} compiler=gcc library=() source
    local driver=$DRIVERS/${1%%/*}/${name%-*}.c sources=$BINARIES/sources
    [[ -e $driver ]] || driver+=pp compiler=g++
    case ${name%-*} in
    duktape) library=(-I/usr/share/duktape /usr/share/duktape/duktape.c) ;;
    eigen) library=(-I/usr/include/eigen3) ;;
    bzip2) library=("-I$sources/bzip2" "$sources"/bzip2/{blocksort,bzlib,compress,crctable,decompress,huffman,randtable}.c) ;;
    lua)
        # Lua would seed its hashes and its sort's pivots from the time.
        library=("-I$sources/lua/src" -DLUA_USE_POSIX '-Dluai_makeseed(L)=1' '-Dl_randomizePivot()=1')
        for source in "$sources"/lua/src/*.c; do
            [[ $source == */lua.c || $source == */luac.c ]] || library+=("$source")
        done
        ;;
    esac
    compile "$1" "$DRIVERS/inputs.h" "$compiler" -g "-${name##*-}" -DNDEBUG "$driver" "${library[@]}"
}

build_case() {
    if [[ $1 == */pairs/* ]]; then build_pair "$1"; else build_program "$1"; fi
}

# prepare_builds CASE...: does what the builds, which run in parallel, share.
prepare_builds() {
    [[ $* != *programs/lua-* ]] || unpack_source lua5.4 "$BINARIES/sources/lua"
    [[ $* != *programs/bzip2-* ]] || unpack_source bzip2 "$BINARIES/sources/bzip2"
    compile cpu_time /dev/null gcc -O2 "$BENCH/cycles/cpu_time.c"
    export -f compile build_pair build_program build_case
}
