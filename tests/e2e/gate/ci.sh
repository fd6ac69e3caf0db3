# The CMake package and the GitHub Action.
# shellcheck shell=bash
# shellcheck source=tests/e2e/gate/repository.bash
source "$SOURCE/tests/e2e/gate/repository.bash"

test_ctest_runs_the_gate_from_the_installed_package() {
    need cmake
    make -s -C "$BUILD" install-cmakeDATA install-dist_cmakeDATA cmakedir="$PWD/prefix/share/cmake/cgprof"
    mkdir prefix/bin 'my project' && ln -s "$BUILD/bin/cgprof" prefix/bin/
    cp "$PROGRAMS/reports/gate.c" 'my project'
    cat >'my project/CMakeLists.txt' <<'END'
cmake_minimum_required(VERSION 3.13)
project(example C)
enable_testing()
add_executable(gate gate.c)
target_compile_options(gate PRIVATE -O1)
target_link_options(gate PRIVATE -static)
find_package(cgprof 0.1 REQUIRED)
cgprof_add_check(gate)
cgprof_add_check(NAME hot COMMAND gate "two words" REGIONS compute LIMITS Ir=0% Allocs=0%
  BASELINE gate.baseline)
END
    local configure=(cmake -S 'my project' -DCMAKE_PREFIX_PATH="$PWD/prefix")
    expect_status 0 "${configure[@]}" -B one
    expect_status 0 cmake --build one -j2 --target cgprof-update
    assert_equal 2 "$(grep -c '^benchmark' "my project/gate.${BASELINE#cgprof.}")"
    assert_matches "my project/gate.${BASELINE#cgprof.}" '^context Command: ./gate two words$'
    expect_status 0 env -C one ctest -L cgprof
    assert_matches stdout '0 tests failed out of 2'
    expect_status 0 "${configure[@]}" -B another -DCMAKE_C_FLAGS=-DNOP
    expect_status 0 cmake --build another
    expect_status 8 env -C another ctest --output-on-failure
    assert_matches stdout '1 tests failed out of 2'
    assert_matches stdout 'Ir: .* \+1 .*OVER the limit of 0%'
    [[ -s another/cgprof/hot/hot.html ]] || fail 'no page was kept'
}

# run_action STATUS [INPUT=VALUE...]: runs the step of action.yml with the variables that it sets.
run_action() {
    local -A inputs=()
    local pair variable input variables=() step
    for pair in "${@:2}"; do inputs[${pair%%=*}]=${pair#*=}; done
    while read -r variable input; do
        variables+=("$variable=${inputs[$input]:-}")
    done < <(sed -nE 's/^ +([A-Z_]+): .* inputs\.([a-z]+) .*/\1 \2/p' "$SOURCE/action.yml")
    step=$(sed -n "s/^ *run: '\(.*\)'$/\1/p" "$SOURCE/action.yml")
    mkdir -p temp && : >output && : >summary
    expect_status "$1" env -C project GITHUB_ACTION_PATH="$SOURCE" GITHUB_WORKSPACE="$PWD/project" \
        RUNNER_TEMP="$PWD/temp" GITHUB_OUTPUT="$PWD/output" GITHUB_STEP_SUMMARY="$PWD/summary" \
        "${variables[@]}" bash -e -c "$step"
    assert_matches output "^status=$1$"
}

test_the_action_gates_a_pull_request_in_a_shallow_clone() {
    make_project
    set_rounds 200000 && commit slower
    mv project origin
    git clone -q --depth=1 "file://$PWD/origin" project && in_project checkout -q --detach
    run_action 3 against=main
    assert_matches summary '^### cgprof check: 1 regressed'
    [[ -s $(sed -n 's/^folder=//p' output)/spin.html ]] || fail 'no page was kept'
    run_action 0 against=main $'arguments=--limit "Ir = 200%"\n--timeout=500'
    assert_matches stderr 'Using the cached'
    run_action 2 "against=\$(touch $PWD/injected)"
    [[ ! -e injected ]] || fail 'a shell read the name of the branch'
    assert_matches summary broken
}

test_the_action_uses_a_baseline_without_a_revision() {
    make_project
    expect_status 0 env -C project cgprof check --update
    run_action 0
    run_action 3 'build=make -B EXTRA=-O0'
}

test_the_manuals_workflow_fits_the_action() {
    need actionlint
    git init -q . && mkdir -p .github/workflows tools/cgprof
    cp "$SOURCE/action.yml" tools/cgprof
    sed -n '/^name: /,/^```/p' "$SOURCE/docs/ci.md" | sed '$d' >.github/workflows/performance.yml
    actionlint
    sed -i 's/^\( *\)build:/\1biuld:/' .github/workflows/performance.yml
    expect_status 1 actionlint
}
