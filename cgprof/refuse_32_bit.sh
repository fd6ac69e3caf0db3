#!/bin/sh
# Valgrind's launcher runs this in place of the tool when the program is a 32-bit one.
echo 'cgprof: this is a 32-bit program, and cgprof profiles only 64-bit ones.' >&2
echo 'cgprof: build it without -m32, or use valgrind --tool=callgrind.' >&2
exit 2
