# The figures on the screens of cgprof browse are those of the JSON export.
# shellcheck shell=bash

# shellcheck source=tests/e2e/browse/tmux.bash
. "$SOURCE/tests/e2e/browse/tmux.bash"

record() {
    compile reports/browse.cpp -O2 -static -pthread -fno-optimize-sibling-calls
    profile "$@" ./browse
}

line_of() {
    grep -n "// $1" "$PROGRAMS/reports/browse.cpp" | cut -d : -f 1
}

# assert_functions KIND EVENT: every row of the table of functions, and its total.
assert_functions() {
    rows | tr -d '~' | awk '$1 != 0 { print $1 }' >shown
    assert_matches shown .
    jq ".functions | map(select(.name != \"(thread)\") | .$1.$2 | select(. > 0)) | sort | reverse[]" \
        profile.json | sed -n "1,$(wc -l <shown)p" | diff - shown
    assert_equal "$(total "$2")" "$(screen_total)" "total of $2"
}

test_every_view_has_the_figures_of_the_export() {
    record --dump-instr=yes
    load_profile --contexts profile.out
    browse 160 50 profile.out
    rows | sed -En 's/^ *~?([0-9]+) .* browse.cpp:([0-9]+) .*/\2 \1/p' | sort >shown
    jq -r '.own_lines[] | "\(.line) \(.cost.Ir)"' profile.json | grep -v '^0 ' | sort >expected
    assert_equal '' "$(comm -13 expected shown)" "own lines that the export lacks"
    assert_matches screen "^>.* browse.cpp:($(line_of SPIN)|$(($(line_of SPIN) - 1))) "
    assert_equal "$(jq .own_remainder.Ir profile.json)" "$(figure 'no own line')"

    press 2
    assert_functions self Ir
    assert_equal "$(self spin) $(calls spin)" "$(figure ' spin ') $(figure ' spin ' 4)"
    press c
    assert_equal "$(inclusive spin)" "$(figure ' spin ')"
    assert_equal "$(call_field worker spin .inclusive.Ir)" "$(figure ' worker ')"
    press k Enter
    assert_matches screen '^Calls of parse'
    assert_matches screen '^>.* parse \[char'
    assert_equal "$(call_field 'parse(char const*)' spin .inclusive.Ir)" "$(figure ' spin ')"

    press 2 s
    assert_equal "$(function_field spin ".lines[] | select(.line == $(line_of SPIN)) | .self.Ir")" \
        "$(figure '// SPIN')"
    press a
    assert_equal "$(self spin)" "$(rows | awk '$2 ~ /%$/ { sum += $1 } END { print sum }')"
    assert_matches screen '^>.* (add|mov|lea) '

    press 2 o
    assert_functions inclusive Ir
    press 3
    assert_equal "$(jq '.contexts[] | select(.name == "parse(char*)").inclusive.Ir' profile.json)" \
        "$(figure ' parse ')"
    press 4
    assert_matches screen "^> +700,000 +7 +100,000 .*browse.cpp:$(line_of ALLOCATE) in parse"
    assert_equal "$(total AllocBytes) $(total Allocs)" "$(figure '[(]all') $(figure '[(]all' 2)"
    press o i
    assert_matches screen '^ Bytes: 700,000$'
}

test_filters_and_choices_give_the_figures_of_the_command_line() {
    record
    browse 160 50 profile.out
    press 2 e /Dw Enter Enter
    assert_functions self Dw
    press Escape t /2 Enter Enter
    assert_matches screen '^Filter: thread 2'
    load_profile --thread=2 profile.out
    assert_functions self Ir
    press U r /first Enter Enter
    load_profile --region=first profile.out
    assert_functions self Ir

    press U 3 /worker Enter F 2
    load_profile --focus=worker profile.out
    assert_functions self Ir
    press g H
    assert_matches screen '^Filter: focus worker, hide spin'
    load_profile --focus=worker --hide=spin profile.out
    assert_functions self Ir
    assert_matches screen '^>.* worker '
    press U g /worker Enter I
    load_profile --ignore=worker profile.out
    assert_functions self Ir

    # As a pattern, this name would match parse(char const*) too.
    press U w g '/parse(char*)' Enter F
    load_profile profile.out
    assert_equal "$(inclusive 'parse(char*)')" "$(screen_total)"
    press BSpace g
    assert_functions self Ir
}

test_a_base_gives_the_changes_of_diff() {
    record
    mv profile.out base.out
    profile ./browse twice
    local old new
    new=$(self spin)
    load_profile base.out
    old=$(self spin)
    browse 120 24 profile.out --base=base.out
    assert_matches screen '^Own lines against the base'
    assert_equal "$(total Ir)" "$(figure '[(]all' 3)"
    press o
    assert_matches screen '^>.* spin '
    assert_equal "+$((new - old)) $old $new" "$(figure spin) $(figure spin 3) $(figure spin 4)"
    press H
    assert_matches screen '^> +\+[0-9,]+ .* parse '
    press Enter
    assert_matches screen '^Source of browse.cpp'
}

test_data_has_the_objects_fields_and_findings_of_the_export() {
    gcc -O2 -g -pthread -I"$SOURCE/include" -o patterns "$PROGRAMS/reports/data/patterns.c"
    profile --data=yes ./patterns
    browse 160 60 profile.out
    press 5
    jq '.data.objects[:10][].cost | .D1mr + .D1mw' profile.json | diff - <(rows | awk 'NR <= 10 { print $1 }')
    press r /structs Enter Enter
    load_profile --region="$(sed -n 's/^Filter: region //p' screen)" profile.out
    assert_equal "$(jq '.data.objects[0].cost | .D1mr + .D1mw' profile.json)" "$(figure .)"

    browse 200 60 --region=structs profile.out
    press 5 Right j
    assert_matches screen '- ! heap patterns.c:[0-9]+: Particle'
    assert_matches screen '^>.* patterns.c:[0-9]+ .*vx'
    press Enter
    load_profile --region=structs profile.out
    grep -F -- "$(jq -r '.data.objects[0].findings[0].text[:100]' profile.json)" screen
    press q s
    assert_matches screen '^Source of patterns.c'
}

test_cycles_come_with_ipc_and_a_verdict() {
    record --cycle-sim=yes
    browse 80 24 profile.out
    press 2 g /spin Enter
    assert_functions self Cycles
    local ipc
    ipc=$(awk "BEGIN { printf \"%.3f\", $(self spin) / $(self spin Cycles) }")
    assert_equal "$ipc" "$(figure ' spin ' 4)"
    grep -Fx "IPC $ipc: $(function_field spin .verdict.text)" screen
    press 7
    assert_matches screen 'Where the cycles go'
}
