# A small git repository, for the tests that measure revisions.
# shellcheck shell=bash

in_project() { git -C project "$@"; }

commit() {
    in_project add -A
    in_project commit -q --allow-empty -m "$1"
}

set_rounds() { echo "#define ROUNDS $1" >"${2:-project}/rounds.h"; }

# Makes project/, with one commit on main and the branch `work` checked out. Each build adds a line
# to the file `builds`.
make_project() {
    need git
    export XDG_CACHE_HOME=$PWD/cache GIT_CONFIG_GLOBAL=$PWD/gitconfig GIT_CONFIG_NOSYSTEM=1
    printf '%s\n' '[user]' 'name = Test' 'email = test@example.org' \
        '[protocol "file"]' 'allow = always' >gitconfig
    git init -q -b main project
    cp "$PROGRAMS/reports/revisions.c" project/main.c
    set_rounds 100000
    # shellcheck disable=SC2016
    printf 'bench: main.c rounds.h\n\t%s\n\techo >>%s\n' \
        '$(CC) -g -O1 -static -include rounds.h $(EXTRA) -o $@ $(CURDIR)/main.c' "$PWD/builds" \
        >project/Makefile
    printf '%s\n' 'build = make' 'limit = Ir=0%' '[spin]' 'command = ./bench' >project/cgprof.ini
    commit first
    in_project checkout -q -b work
    : >builds
}

assert_builds() {
    assert_equal "$1" "$(wc -l <builds)" builds
    : >builds
}

# Every file and folder of the project, .git included, with its time and content.
snapshot() {
    find project -printf '%p %m %T@\n' | sort
    find project -type f -exec cksum {} + | sort
}
