# Either host reads either's profiles, and never mixes them up.
# shellcheck shell=bash

ARM64=$SOURCE/tests/fixtures/arm64.out
X86_64=$SOURCE/tests/fixtures/format-2.out # which names no architecture

# Builds the program of the fixture, with the addresses and the build id that it has there.
build_arm64() {
    need aarch64-linux-gnu-as
    cp "$SOURCE/tests/fixtures/arm64.s" .
    aarch64-linux-gnu-as -g -o arm64.o arm64.s
    aarch64-linux-gnu-ld --build-id=0xa64a64a64a64a64a -Ttext=0x500000 -o arm64 arm64.o
}

# set_machine FILE OCTAL: overwrites the low byte of the ELF header's e_machine.
set_machine() {
    printf '%b' "\\0$2" | dd of="$1" bs=1 seek=18 conv=notrunc status=none
}

architecture_of() {
    cgprof export --to=json "$@" | jq -r .architecture
}

test_an_arm64_profile_opens_everywhere() {
    load_profile "$ARM64"
    assert_equal '614 50 160' "$(total Ir) $(calls even) $(inclusive even)"
    cgprof annotate "$ARM64" >report
    cgprof annotate --style=callgrind "$ARM64" >>report
    assert_matches report '^ *150 .*even'
    refute_matches report Architecture
    cgprof html -o page.html "$ARM64"
    assert_matches page.html 'Architecture: arm64'
}

test_the_architecture_reaches_json_and_survives_exports() {
    assert_equal arm64 "$(architecture_of "$ARM64")"
    assert_equal x86-64 "$(architecture_of "$X86_64")"
    compile loop.s
    profile ./loop
    assert_equal "$(by_processor x86-64 arm64)" "$(architecture_of profile.out)"
    cgprof export --to=callgrind -o copy.out "$ARM64"
    cgprof merge -o twice.out "$ARM64" copy.out
    assert_equal arm64 "$(architecture_of twice.out)"
    # Other tools do not say, and so go with any.
    assert_equal null "$(architecture_of "$SOURCE/tests/fuzz/seeds/callgrind.out")"
    cgprof diff "$SOURCE/tests/fuzz/seeds/callgrind.out" "$ARM64" >report 2>&1
    refute_matches report 'different architectures'
    cgprof export --to=callgrind -o stacks.out "$SOURCE/tests/fuzz/seeds/stacks.folded"
    assert_equal null "$(architecture_of stacks.out)"
}

test_two_architectures_are_not_merged_and_not_compared_silently() {
    local differ='different architectures \((x86-64 and arm64|arm64 and x86-64)\)'
    sed '/Architecture/d' "$ARM64" >unnamed.out
    sed '/Architecture/s/arm64/x86-64/' "$ARM64" >named.out
    local old
    for old in unnamed.out named.out; do
        expect_status 2 cgprof merge -o sum.out $old "$ARM64"
        assert_matches stderr "$differ. Merge"
        expect_status 2 cgprof merge -o sum.out "$ARM64" $old
        [[ ! -e sum.out ]] || fail 'a refused merge left a file'
        cgprof diff $old "$ARM64" >report
        assert_matches report "warning: .*$differ"
        cgprof html --base=$old -o page.html "$ARM64"
        assert_matches page.html "$differ"
        cgprof annotate $old "$ARM64" >report
        assert_matches report "^Warning: .*$differ"
        assert_equal null "$(architecture_of $old "$ARM64")"
    done
    cgprof merge -o sum.out unnamed.out named.out
    cgprof diff unnamed.out named.out >report 2>&1
    refute_matches report '[Aa]rchitecture'
}

test_a_cross_compilers_headers_are_not_the_users() {
    sed 's|/tmp/fixture/arm64.s|/usr/aarch64-linux-gnu/include/stdlib.h|' "$ARM64" >header.out
    assert_equal 614 "$(cgprof export "$ARM64" | jq '[.own_lines[] | select(.line > 0).cost.Ir] | add')"
    assert_equal null "$(cgprof export header.out | jq '[.own_lines[]? | select(.line > 0).cost.Ir] | add')"
}

test_a_formula_on_a_half_rounds_alike_on_both_hosts() {
    printf '%s\n' 'events: A' 'fn=f' '1 5' >five.out
    # This is 2.5, but just below it in the 64 bits of x86-64's long double, and not in arm64's 113.
    cgprof annotate --define='Half=A/37*37/2' --show=Half five.out >report
    assert_matches report '^ +3 +Half'
}

test_arm64_code_is_disassembled() {
    build_arm64
    cgprof annotate --path-map=/tmp/fixture=. --disassemble=even --show-percs=no "$ARM64" >report
    assert_matches report '^ *50 +50002c +b\.ls +500034'
    assert_matches report '^ *40 +500030 +ret$'
    mkdir bin && ln -s "$(type -P false)" bin/objdump
    expect_status 2 env PATH="$PWD/bin" "$BUILD/bin/cgprof" annotate --path-map=/tmp/fixture=. --disassemble "$ARM64"
    assert_matches stderr "$(by_processor 'is for arm64.* from binutils-aarch64-linux-gnu' 'cannot disassemble')"
}

test_coverage_and_feedback_follow_arm64_code() {
    build_arm64
    cgprof coverage --to=json --binary=arm64 -o coverage.json "$ARM64"
    assert_equal '[[9,100,50],[13,100,99],[22,50,10],[32,0,0]]' \
        "$(jq -c '[.functions[].branches[] | [.line, .executed, .taken]]' coverage.json)"
    assert_equal '[["even",50],["small",10],["never",0]]' "$(jq -c '[.functions[1:][] | [.name, .calls]]' coverage.json)"
    cgprof export --to=bolt --binary=arm64 -o bolt "$ARM64"
    assert_matches bolt '^B 500008 500028 50 0$'
    assert_matches bolt '^F 50002c 500030 40$'
    # Nothing falls through a return, even into code that no recorded jump reaches.
    sed '/^jcnd=10\/50/s/10/0/' "$ARM64" >landing.out
    cgprof export --to=bolt --binary=arm64 -o bolt landing.out
    refute_matches bolt '^F [0-9a-f]+ 500034 '
}

test_a_binary_of_another_machine_is_refused_by_name() {
    build_arm64
    set_machine arm64 076
    cgprof annotate --path-map=/tmp/fixture=. --disassemble=even "$ARM64" >report
    assert_matches report '^Warning: .*arm64 is for x86-64, not arm64'
    assert_matches report '50002c +\?$'
    expect_status 2 cgprof coverage --binary=arm64 "$ARM64"
    assert_matches stderr 'it is for x86-64, but the profile was made on arm64'
    expect_status 2 cgprof export --to=bolt --binary=arm64 "$ARM64"
    assert_matches stderr 'it is for x86-64, but the profile was made on arm64'
    set_machine arm64 363
    expect_status 2 cgprof coverage --binary=arm64 "$ARM64"
    assert_matches stderr 'it is for RISC-V'
    expect_status 2 cgprof export --to=llvm-sample --binary=arm64 "$ARM64"
    assert_matches stderr 'it is for RISC-V'
}
