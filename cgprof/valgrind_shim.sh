#!/bin/sh
# Stands in for valgrind: runs cgprof where callgrind is asked for, and with CGPROF_CACHEGRIND=yes
# where cachegrind is. Anything else goes to the real Valgrind.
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
case $cgprof_shim_tool=${CGPROF_CACHEGRIND-} in
callgrind=* | cachegrind=yes) ;;
*) exec "$cgprof_shim_valgrind" "$@" ;;
esac

for cgprof_shim_word; do
    if [ $((cgprof_shim_options -= 1)) -ge 0 ]; then
        case $cgprof_shim_word in
        --tool=*) cgprof_shim_word=--tool=cgprof ;;
        "--$cgprof_shim_tool":*) cgprof_shim_word=--cgprof:${cgprof_shim_word#*:} ;;
        esac
    fi
    shift
    set -- "$@" "$cgprof_shim_word"
done

cgprof_shim_path=$(command -p readlink -f -- "$0") || exit
export VALGRIND_LIB="${cgprof_shim_path%/*}"
# A later --tool overrides this one, but callgrind_control knows a run by it.
exec "$cgprof_shim_valgrind" --tool="$cgprof_shim_tool" --defaults="$cgprof_shim_tool" "$@"
