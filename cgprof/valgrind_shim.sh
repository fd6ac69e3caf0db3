#!/bin/sh
# Stands in for valgrind: runs cgprof where callgrind is asked for, and the real Valgrind otherwise.
# Variables have a prefix, since assigning to an exported one would change the program's environment.

cgprof_shim_valgrind='@REAL_VALGRIND@'

# As in Valgrind, options end at -- or at the program, and the last --tool counts.
cgprof_shim_tool=
cgprof_shim_options=0
for cgprof_shim_word; do
    case $cgprof_shim_word in
    --tool=*) cgprof_shim_tool=${cgprof_shim_word#--tool=} ;;
    -- | [!-]* | '') break ;;
    esac
    cgprof_shim_options=$((cgprof_shim_options + 1))
done
[ "$cgprof_shim_tool" = callgrind ] || exec "$cgprof_shim_valgrind" "$@"

for cgprof_shim_word; do
    if [ $((cgprof_shim_options -= 1)) -ge 0 ]; then
        case $cgprof_shim_word in
        --tool=*) cgprof_shim_word=--tool=cgprof ;;
        --callgrind:*) cgprof_shim_word=--cgprof:${cgprof_shim_word#--callgrind:} ;;
        esac
    fi
    shift
    set -- "$@" "$cgprof_shim_word"
done

cgprof_shim_path=$(command -p readlink -f -- "$0") || exit
export VALGRIND_LIB="${cgprof_shim_path%/*}"
exec "$cgprof_shim_valgrind" --defaults=callgrind "$@"
