#!/bin/sh
# Turns an archive that holds only gcc's intermediate code into one of machine code, member by
# member. Optimised as a whole, the core would resolve the calls that the tool has to wrap.
# Usage: compile_lto_archive.sh ARCHIVE OUTPUT    CC must be the gcc that made the archive.
set -eu

archive=$(realpath "$1")
members=$2.members
rm -rf "$members"
mkdir -p "$members"
trap 'rm -rf "$members"' EXIT
(cd "$members" && ${AR:-ar} x "$archive")
# shellcheck disable=SC2016
find "$members" -name '*.o' -print0 | xargs -0 -n 1 -P "$(nproc)" sh -c \
    '${CC:-gcc} -w -r -flto-partition=one -nostdlib -flinker-output=nolto-rel -o "${0%.o}.code" "$0"'
${AR:-ar} crs "$members/whole.a" "$members"/*.code
mv "$members/whole.a" "$2"
