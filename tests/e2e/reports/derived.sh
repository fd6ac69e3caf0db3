# Derived events: formulas from the command line, from the file and built in.
# shellcheck shell=bash

write_events() {
    printf '%s\n' 'event: Mem = Dr + 2 Dw : weighted accesses' \
        'events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw' 'fl=a.c' \
        'fn=busy' '1 900 80 20 0 1' 'fn=waiting' '2 100 40 10 0 20 5 0 4 1' >events.out
}

report() {
    expect_status 0 cgprof annotate events.out --auto=no "$@"
}

test_formulas() {
    write_events
    report --define='X=(Ir - Dr) * 2 + -Dw / 2' --define=Y=X+Mem --show=X,Mem,Y
    assert_matches stdout '^ +1,745  X '
    assert_matches stdout '^ +180  Mem '
    assert_matches stdout '^ +1,925  Y '
    expect_status 0 cgprof diff events.out events.out --define=X=2*Ir --show=X
    assert_matches stdout '2,000 +2,000'
}

test_estimates_are_marked() {
    write_events
    report --show=EstCycles,EstIPC --define=Twice=2*EstCycles
    assert_matches stdout '~1,760  EstCycles +estimated cycles'
    assert_matches stdout '~850 .* ~0\.118 .*waiting'
    report --show=Twice --define=Twice=2*EstCycles
    assert_matches stdout '~3,520  Twice +an estimate'
}

test_rates_have_no_share_and_sort() {
    write_events
    report --show=D1rate --sort=D1rate
    assert_matches stdout '17\.33%  D1rate'
    assert_matches stdout '^ +50\.00% +[. ]*waiting'
    assert_equal "waiting busy" "$(grep -Eo 'waiting|busy' stdout | xargs)"
    expect_status 2 cgprof graph events.out --event=D1rate
    assert_matches stderr 'is a rate'
}

test_bad_formulas_are_refused() {
    write_events
    local formula message
    while IFS='|' read -r formula message; do
        expect_status 2 cgprof annotate events.out "--define=$formula"
        assert_matches stderr "$message"
    done <<'END'
X|NAME=FORMULA
X=Ir+|expected an event or a number at the end
X=(Ir|expected '\)'
X=Ir Dr|expected an operator at 'Dr'
X=Nope|no event 'Nope'
X=X+1|refers to itself
Ir=Dr|already has an event Ir
END
}
