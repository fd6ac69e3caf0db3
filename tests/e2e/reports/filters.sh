# --focus, --ignore, --hide, --fold and --short-names, on profiles with known costs.
# shellcheck shell=bash

# main (1) calls a (2) and b (4), which call run (3 and 5) in a library, and that cheap (10) for a
# and dear (100) for b.
write_callbacks() {
    cat >edges.out <<'END'
events: Ir
ob=/bin/app
fl=app.c
fn=main
#:function 1
1 1
cfn=a
calls=1 2
1 15
cfn=b
calls=1 3
1 109
fn=a
#:function 2
2 2
cob=/lib/librun.so
cfn=run
calls=1 4
2 13
fn=b
#:function 3
3 4
cob=/lib/librun.so
cfn=run
calls=1 4
3 105
fn=cheap
#:function 4
5 10
fn=dear
#:function 5
6 100
ob=/lib/librun.so
fn=run
#:function 6
4 8
cob=/bin/app
cfn=cheap
calls=1 5
4 10
cob=/bin/app
cfn=dear
calls=1 6
4 100
END
    {
        printf '%s\n' '# callgrind format' 'version: 1' 'creator: cgprof-0.1.0'
        sed '1a#:format 1' edges.out
        echo '#:tree 1 0'
        printf '#:context %s\n' '1 1 1' '2 2 2' '3 6 3' '4 4 10' '2 3 4' '3 6 5' '4 5 100'
        echo 'totals: 125'
    } >tree.out
    sed -i '/^#:/d' edges.out
}

test_focus_keeps_only_paths_that_ran() {
    write_callbacks
    load_profile tree.out --focus=a
    assert_equal "15 15 0 3 13" \
        "$(total Ir) $(inclusive main) $(self main) $(self run) $(inclusive run)"
    assert_equal "" "$(self dear)"
    assert_equal "1 0" "$(calls cheap) $(calls run)" "calls, which stay only where still true"
    load_profile tree.out --focus=a --focus='de*'
    assert_equal 115 "$(total Ir)"
}

test_ignore_drops_callees_too() {
    write_callbacks
    load_profile tree.out --ignore=b
    assert_equal "16 16 3" "$(total Ir) $(inclusive main) $(self run)"
    load_profile tree.out --focus=run --ignore=cheap
    assert_equal "108 3" "$(total Ir) $(inclusive a)"
}

test_hide_charges_the_caller() {
    write_callbacks
    load_profile tree.out --hide=run
    assert_equal "125 5 9 15" "$(total Ir) $(self a) $(self b) $(inclusive a)"
    assert_equal "cheap" "$(function_field a '.callees[].name')"
    load_profile tree.out --hide=main
    assert_equal 1 "$(self '(hidden)')"
}

test_fold_counts_a_reentered_object_once() {
    write_callbacks
    load_profile tree.out --fold=app
    assert_equal "117 125 118" "$(self '[app]') $(inclusive '[app]') $(inclusive run)"
    load_profile tree.out --fold='librun*'
    assert_equal "8 118 2" "$(self '[librun.so]') $(inclusive '[librun.so]') $(calls '[librun.so]')"
}

test_edges_alone_give_marked_estimates() {
    write_callbacks
    expect_status 0 cgprof annotate edges.out --focus=a --auto=no
    assert_matches stderr 'estimates from calls'
    assert_matches stdout '~1[0-9] .* a  \(app.c\)'
    expect_status 0 cgprof annotate tree.out --focus=a --auto=no
    refute_matches stdout '~'
    refute_matches stderr .
}

test_cost_in_small_callees_is_reported() {
    write_callbacks
    sed -i 's/^#:context 4 4 10/#:context 4 0 10/' tree.out
    expect_status 0 cgprof annotate tree.out --focus=cheap
    assert_matches stderr 'could not place up to 10 Ir'
    load_profile tree.out --hide=cheap
    assert_equal "125 10" "$(jq '[.functions[].self.Ir] | add' profile.json) $(self '(small callees)')"
}

test_a_pattern_that_matches_nothing_warns() {
    write_callbacks
    for option in focus ignore hide fold; do
        expect_status 0 cgprof annotate tree.out "--$option=nothing"
        assert_matches stderr "--$option: no (function|object) matches 'nothing'"
    done
}

test_diff_is_filtered() {
    write_callbacks
    sed 's/ 100$/ 200/; s/ 105$/ 205/; s/ 109$/ 209/; s/ 125$/ 225/' tree.out >new.out
    expect_status 0 cgprof diff tree.out new.out --focus=b
    assert_matches stdout '109 +209'
    expect_status 0 cgprof diff tree.out new.out --ignore=b
    refute_matches stdout '\+100'
}

test_short_names() {
    local full short
    while IFS='|' read -r full short; do
        printf 'events: Ir\nfl=a\nfn=(1) %s\n1 1\n' "$full" >names.out
        load_profile names.out --short-names
        assert_equal "$short" "$(jq -r '.functions[].name' profile.json)" "$full"
    done <<'END'
std::vector<int, std::allocator<int> >::push_back(int const&)|std::vector::push_back
std::pair<int, bool> const& ns::f<(1>2), void (*)(int)>(int) const &&|ns::f
void (anonymous namespace)::g<int>(int) [clone .isra.0]|(anonymous namespace)::g
ns::(anonymous namespace)::h[abi:cxx11]()|ns::(anonymous namespace)::h
bool operator< <int>(A<int>, A<int>)|operator<
std::ostream& std::operator<< <char>(std::ostream&, char)|std::operator<<
A<int>::operator->() const|A::operator->
A::operator>=(A const&)|A::operator>=
A::operator unsigned long() const|A::operator unsigned long
operator new[](unsigned long)|operator new[]
f(int) const::{lambda(int, char)#2}::operator()(int, char) const|f::{lambda#2}::operator()
decltype ({parm#1}+{parm#2}) add<int>(int, int)|add
non-virtual thunk to A<int>::f()|non-virtual thunk to A::f
<alloc::vec::Vec<T,A> as core::ops::Drop>::drop::h0123456789abcdef|<alloc::vec::Vec as core::ops::Drop>::drop
core::ptr::drop_in_place::<fn(u8) -> u8>|core::ptr::drop_in_place
core::slice::<impl [T]>::sort::{{closure}}|core::slice::<impl [T]>::sort::{{closure}}
<(A, B) as app::Run>::run|<(A, B) as app::Run>::run
(below main)|(below main)
END
}

test_overloads_merge_without_double_counting() {
    printf '%s\n' 'events: Ir' 'fl=a' 'fn=f(int)' '1 3' 'cfn=f(char)' 'calls=1 2' '1 4' \
        'fn=f(char)' '2 4' >overloads.out
    load_profile overloads.out --short-names
    assert_equal "7 7" "$(self f) $(inclusive f)"
    load_profile overloads.out --focus=f
    assert_equal 7 "$(total Ir)" "a pattern matches the short name"
}

test_every_option_finds_a_template_by_the_same_patterns() {
    printf '%s\n' 'namespace ns { template <class T> __attribute__((noipa)) T sum(T n) {' \
        'T s = 0; while (n > 0) s += n-- % 7; return s; } }' \
        'int main() { return ns::sum<long>(1000) < 0; }' >sum.cpp
    g++ -O2 -g -o sum sum.cpp
    expect_status 0 cgprof run --feedback -o profile.out ./sum
    load_profile profile.out
    local full='long ns::sum<long>(long)' cost whole pattern option
    cost=$(self "$full") whole=$(total Ir)
    expect_status 0 cgprof check --update '--limit=Ir:ns::sum=0%' ./sum
    for pattern in ns::sum 'ns::s*' 'ns::sum<long>' 'long ns::sum<long>' "$full"; do
        load_profile profile.out "--focus=$pattern"
        assert_equal "$cost" "$(total Ir)" "--focus=$pattern"
        load_profile profile.out "--ignore=$pattern"
        assert_equal $((whole - cost)) "$(total Ir)" "--ignore=$pattern"
        load_profile profile.out "--hide=$pattern"
        assert_equal '' "$(self "$full")" "--hide=$pattern"
        for option in annotate\ --{callers,callees,disassemble} 'coverage --function'; do
            expect_status 0 cgprof "${option% *}" "${option#* }=$pattern" profile.out
            assert_matches stdout 'long ns::sum<long>\(long\)'
        done
    done
    expect_status 3 cgprof check "--limit=Ir:ns::sum=$((cost - 1))" "--limit=Ir:ns::sum<long>=$cost" ./sum
    assert_matches stdout 'Ir in ns::sum: .* OVER'
    assert_matches stdout 'Ir in ns::sum<long>: .* within'
}

# assert_every_focus_is_whole OBJECT: for its functions in profile.out, but those with a namesake.
assert_every_focus_is_whole() {
    local name cost
    jq -r --arg object "$1" '.functions | group_by(.name | sub("[@.~].*"; ""))[] | select(length == 1)[] |
        select(.object | contains($object)) | "\(.name) \(.inclusive.Ir)"' profile.json >expected
    assert_between 200 2000 "$(wc -l <expected)" "functions of $1"
    while read -r name cost; do
        cost=$(cgprof_annotate --focus="$name" --show=Ir --by=thread profile.out | sed -n 's/  Ir .*//p')
        echo "$name ${cost//[ ,]/}"
    done <expected >focused
    diff expected focused
}

test_focus_keeps_the_inclusive_cost_of_every_function_of_lua() {
    need lua5.4
    profile --cache-sim=no lua5.4 -e 'local function nest(n)
        if n == 0 then error("end") end
        table.sort({3, 1, 2}, function(a, b) pcall(nest, n - 1) return a < b end)
        return (("ab"):gsub(".", function(c) return load("return ((1 + 2) * {3})") and c end))
    end
    coroutine.wrap(nest)(3)'
    assert_every_focus_is_whole bin/lua5.4
}

test_focus_keeps_the_inclusive_cost_of_every_function_of_sqlite() {
    need sqlite3
    profile --cache-sim=no sqlite3 :memory: 'create table t(a); insert into t values (1), (2);
        select (select max(a) from t where a in (select a + 1 from t)) from t order by 1'
    assert_every_focus_is_whole libsqlite3
}
