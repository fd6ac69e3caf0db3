# cgprof check --against.
# shellcheck shell=bash
# shellcheck source=tests/e2e/gate/repository.bash
source "$SOURCE/tests/e2e/gate/repository.bash"

# against STATUS [OPTIONS...]
against() {
    expect_status "$1" env -C project cgprof check --against=main "${@:2}"
}

test_an_unchanged_project_reads_zero_and_is_left_alone() {
    make_project
    local hook
    for hook in post-checkout post-index-change reference-transaction; do
        printf '#!/bin/sh\ntouch %s/hooked\n' "$PWD" >"project/.git/hooks/$hook"
        chmod +x "project/.git/hooks/$hook"
    done
    snapshot >before
    GIT_INDEX_FILE=$PWD/project/.git/index against 0 --limit='*=0%' --build='make && git update-index --force-remove main.c'
    assert_matches stdout '^  Ir: .*unchanged'
    assert_matches stdout '^  D1mr: .*unchanged'
    refute_matches stdout 'Differs|[-+][0-9]'
    snapshot | diff before -
    [[ ! -e hooked ]] || fail 'a hook ran'
    assert_equal '' "$(find cache -name work)"
}

test_uncommitted_work_is_compared_with_the_merge_base() {
    make_project
    in_project checkout -q main && set_rounds 5 && commit 'main moves on' && in_project checkout -q work
    make -s -C project # an untracked program, which is about to be stale
    echo '#define ROUNDS 200000' >project/untracked.h
    echo '#include "untracked.h"' >project/rounds.h
    against 3 --keep=../kept
    assert_matches stdout 'Ir: .* \+400,000 .*OVER'
    assert_matches stdout '^ +\+300,000 .* main.c:12 in spin$'
    assert_matches stdout 'The comparison is in ../kept/spin.html'
    cgprof diff kept/base/spin.out kept/spin.out -o diff.json
    assert_equal 400000 "$(jq .totals.Ir.change diff.json)"
    assert_matches kept/spin.html 'unsigned long i = 0'
    rm -r kept/base
    set_rounds 100000
    against 0 --keep=../kept
    assert_matches stderr '^Using the cached'
    [[ -s kept/base/spin.out && ! -e kept/spin.html ]] || fail "kept: $(ls -R kept)"
}

test_the_cache_misses_when_anything_could_move_the_counts() {
    make_project
    mkdir tools && printf '#!/bin/sh\nexec gcc "$@"\n' >tools/cc && chmod +x tools/cc
    local -x PATH=$PWD/tools:$PATH
    against 0 && assert_builds 2
    GITHUB_RUN_ID=2 against 0 --limit=L1miss=0% && assert_builds 1
    against 0 --cache=no && assert_builds 2
    against 0 --build='make EXTRA=-O0' && assert_builds 2
    EXTRA=-DUNUSED against 0 && assert_builds 2
    against 0 --cache-sim=no && assert_builds 2
    printf '#!/bin/sh\nexec gcc "$@" -Wl,-z,norelro\n' >tools/cc
    against 0 && assert_builds 2
    mkdir -p other/bin && ln -s "$BUILD/libexec" other/libexec
    cp "$BUILD/bin/cgprof" other/bin/ && echo >>other/bin/cgprof
    expect_status 0 env -C project ../other/bin/cgprof check --against=main && assert_builds 2
    truncate -s 300 cache/cgprof/*/results/*/results
    against 0 && assert_builds 2
}

test_the_cache_misses_when_a_library_outside_changes() {
    make_project
    build_library() {
        echo "__attribute__((constructor)) void f(void) { for (volatile int i = 0; i < $1;) i++; }" |
            gcc -shared -fPIC -xc - -o libouter.so
    }
    local option="--build=gcc main.c -o bench -Wl,--no-as-needed $PWD/libouter.so"
    build_library 9000 && against 0 "$option"
    build_library 90000 && against 0 "$option"
    assert_matches stdout 'Ir: .*unchanged'
}

test_the_cache_misses_when_data_outside_changes() {
    make_project
    printf '%s\n' '#include <stdio.h>' 'int main(int argc, char **argv) {' \
        '    for (FILE *data = fopen(argv[1], "r"); getc(data) != EOF;) continue; }' >project/main.c
    commit reader && in_project branch -f main
    mkdir 'some data'
    local data="$PWD/some data"
    seq 9000 >"$data/a"
    against 0 --build=make -- ./bench "$data/a" && assert_builds 2
    against 0 --build=make -- ./bench "$data/a" && assert_builds 1
    seq 9 >"$data/a"
    against 0 --build=make -- ./bench "$data/a" && assert_builds 2
    assert_matches stdout 'Ir: .*unchanged'
    against 0 --build=make -- ./bench "$data" && assert_builds 2
    against 0 --build=make -- ./bench "$data" && assert_builds 1
    seq 99 >"$data/a"
    against 0 --build=make -- ./bench "$data" && assert_builds 2
}

test_a_program_from_outside_the_checkout_cannot_pass() {
    make_project
    make -s -C project
    mkdir installed && cp project/bench installed
    set_rounds 900000
    PATH=$PWD/project:$PATH against 2 --build=make -- bench
    assert_matches stderr 'it ran your own .*/project/bench'
    against 2 --build=make -- "$PWD/installed/bench"
    assert_matches stderr 'it ran nothing that the build made'
    against 0 --build=make -- "$PWD/installed/bench" main.c
    assert_matches stdout 'Warning: it ran no program or library that the build made'
    against 3 --build="make && cp bench $PWD/installed" -- "$PWD/installed/bench"
}

test_nothing_outside_the_checkout_is_written() {
    make_project
    mkdir project/linked outside outside/out && echo mine >project/linked/file
    commit linked
    mv project/linked project/real && ln -s real project/linked
    mv project/real outside && ln -s "$PWD/outside/real" project/real
    ln -s "$PWD/outside/out" project/out
    find outside -printf '%p %i %T@\n' >before
    against 0 --build='mkdir -p out && touch out/object && make'
    XDG_CACHE_HOME="$PWD/outside cache" against 2 --build="rm -rf $PWD/project/out; make"
    assert_matches stderr "could misread the ' '"
    find outside -printf '%p %i %T@\n' | diff before -
}

test_a_suite_in_a_folder_with_a_submodule_and_absolute_paths() {
    make_project
    git init -q -b main module && set_rounds 100000 module
    git -C module add -A && git -C module commit -q -m rounds
    in_project checkout -q main
    in_project submodule -q add ../module 'third party'
    echo '#include "third party/rounds.h"' >project/rounds.h
    mkdir project/perf
    printf '%s\n' "build = git describe --tags && make -C $PWD/project" '[spin]' \
        "command = $PWD/project/bench" 'input = ../rounds.h' >project/perf/cgprof.ini
    commit module && in_project tag v1 && in_project checkout -q -B work
    set_rounds 150000 'project/third party'
    snapshot >before
    expect_status 3 cgprof check --against=main --config=project/perf/cgprof.ini
    assert_matches stdout 'Ir: .* \+200,000 '
    snapshot | diff before -
}

test_the_cache_misses_when_a_submodule_is_checked_out() {
    make_project
    git init -q -b main module && set_rounds 5 module
    git -C module add -A && git -C module commit -q -m rounds
    in_project submodule -q add ../module optional
    commit module && in_project branch -f main
    against 0 --build='cp optional/rounds.h .; make'
    in_project submodule -q deinit optional
    against 0 --build='cp optional/rounds.h .; make'
    assert_matches stdout 'Ir: .*unchanged'
}

test_a_benchmark_is_new_only_if_the_base_lacks_it() {
    make_project
    printf 'extra: bench\n\tcp bench extra\n' >>project/Makefile
    sed -i 's/^build = make/& extra/' project/cgprof.ini
    printf '%s\n' '[extra]' 'command = ./extra' >>project/cgprof.ini
    against 0
    assert_matches stdout '^Benchmarks: 1 new, 1 passed'
    against 0
    assert_matches stdout "in the baseline: Build, as today's failed: make$"
    assert_matches stdout '^  Only uncommitted changes'
    against 2 --build='make  extra'
    against 2 --only=extra
    assert_matches stderr 'nothing was compared'
    in_project checkout -q .
    set_rounds 200000
    printf '%s\n' '[mode]' 'command = ./bench mode' '[alias]' 'command = ./bench' >>project/cgprof.ini
    against 3
    assert_matches stdout '^mode: new'
    assert_matches stdout '^alias: regressed'
    in_project checkout -q .
    sed -i 's/"fail") == 0/"fail") == 1000/' project/main.c
    sed -i 's|\./bench|& fail|' project/cgprof.ini
    against 2
    assert_matches stderr "at the merge base, 'spin' failed: it ended with exit status 1"
}

test_a_function_that_the_base_lacks_can_have_only_a_ceiling() {
    make_project
    sed -i s/walk/stroll/ project/main.c
    local function
    for function in stroll 'strol?'; do
        against 2 --limit="Ir:$function=1%"
        assert_matches stderr "the merge base has no function 'strol"
        refute_matches stderr update
        against 0 --limit="Ir:$function=100000"
        against 3 --limit="Ir:$function=1"
    done
}

test_a_partial_clone_and_a_linked_work_tree_are_measured() {
    make_project
    set_rounds 200000 && commit slower
    mv project origin && git -C origin config uploadpack.allowFilter true
    git clone -q --filter=blob:none "file://$PWD/origin" clone
    git -C clone worktree add -q --detach ../project
    git -C clone worktree list >before
    against 3
    assert_matches stdout 'Ir: .* \+400,000 '
    git -C clone worktree list | diff before -
}

test_a_failed_build_shows_its_output_and_changes_nothing() {
    make_project
    in_project checkout -q main && set_rounds undeclared && commit broken
    set_rounds 1
    snapshot >before
    against 2
    assert_matches stderr 'at the merge base [0-9a-f]{10}: the build \(make\) ended with exit status 2'
    assert_matches stderr '\| .*undeclared'
    against 2 --build=false
    assert_matches stderr 'in a copy of the work tree'
    against 2 /bin/true
    assert_matches stderr 'runs no file of the repository'
    against 2 --update
    snapshot | diff before -
}

test_an_interrupted_run_leaves_the_repository_as_it_was() {
    make_project
    snapshot >before
    mkfifo started
    local signal status builder
    for signal in INT TERM KILL; do
        env --default-signal -C project cgprof check -q --against=main \
            --build="make; sleep 600 & echo \$! >$PWD/started; wait" &
        read -r builder <started
        kill -"$signal" $!
        status=0 && wait $! || status=$?
        assert_equal $((128 + $(kill -l "$signal"))) "$status"
        while [[ $(cut -d' ' -f3 "/proc/$builder/stat" 2>/dev/null) == [RSD] ]]; do sleep 0.1; done
        snapshot | diff before -
        [[ $signal == KILL ]] || assert_equal '' "$(find cache -name work)"
    done
    against 0
    assert_equal '' "$(find cache -name work)"
}

test_a_shallow_clone_is_told_what_to_fetch() {
    make_project
    set_rounds 200000 && commit slower
    mv project origin
    local fetch options
    for options in --single-branch --no-single-branch; do
        rm -rf project
        git clone -q --depth=1 "$options" "file://$PWD/origin" project
        against 2
        read -ra fetch < <(sed -n 's/.*shallow.*: git \(fetch.*\) (In GitHub.*/\1/p' stderr)
        in_project "${fetch[@]}"
        against 3
    done
}
