/* The matcher that the tool and the front end share, by example and against libc's fnmatch. */
#include "analysis/names/spellings.h"
#include "base/memory.h"
#include "seeded.h"

#include <fnmatch.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define WORK "long ns::work<long>(long)"
#define LAMBDA "f(int)::{lambda()#1}::operator()() const"

static void test_examples(void **state)
{
    (void)state;
    static const struct {
        const char *pattern, *name;
        CgprofMatch match;
    } cases[] = {
        {WORK, WORK, CGPROF_MATCH_EXACT},
        {"long ns::work<long>", WORK, CGPROF_MATCH_WITHOUT_PARAMETERS},
        {"ns::work", WORK, CGPROF_MATCH_PATTERN},
        {"ns::*", WORK, CGPROF_MATCH_PATTERN},
        {"*work<long>(*", WORK, CGPROF_MATCH_PATTERN},
        {"ns::work<long>", WORK, CGPROF_MATCH_PATTERN},
        {"ns::work<long>(long)", WORK, CGPROF_MATCH_PATTERN},
        {"ns::work<int>", WORK, CGPROF_MATCH_NONE},
        {"work", WORK, CGPROF_MATCH_NONE},
        {"ns::wor", WORK, CGPROF_MATCH_NONE},
        {"long", WORK, CGPROF_MATCH_NONE},
        {"f", "f(std::pair<int, int>) const", CGPROF_MATCH_WITHOUT_PARAMETERS},
        {"f", "f(int) [clone .cold]", CGPROF_MATCH_WITHOUT_PARAMETERS},
        {"f", "f.constprop.0", CGPROF_MATCH_PATTERN},
        {"f", "f[abi:cxx11](int)", CGPROF_MATCH_PATTERN},
        {"f", LAMBDA, CGPROF_MATCH_ENCLOSING},
        {"f::*", LAMBDA, CGPROF_MATCH_PATTERN},
        {"memcpy", "memcpy@@GLIBC_2.14", CGPROF_MATCH_PATTERN},
        {"app::run", "app::run::h0123456789abcdef", CGPROF_MATCH_PATTERN},
        {"<Vec as Drop>::drop", "<Vec<T,A> as Drop>::drop", CGPROF_MATCH_PATTERN},
        {"new", "operator new(unsigned long)", CGPROF_MATCH_NONE},
        {"A::f", "non-virtual thunk to A::f()", CGPROF_MATCH_NONE},
        {"operator new[](*", "operator new[](unsigned long)", CGPROF_MATCH_PATTERN},
        {"*<impl [T]>::*", "core::slice::<impl [T]>::sort", CGPROF_MATCH_PATTERN},
        {"*[abi:cxx11]*", "f[abi:cxx11]()", CGPROF_MATCH_PATTERN},
        {"*[abi:cxx11]*", "main", CGPROF_MATCH_NONE},
        {"*[clone .cold]", "malloc", CGPROF_MATCH_NONE},
        {"step[0-9]", "step7", CGPROF_MATCH_PATTERN},
        {"caf?", "café", CGPROF_MATCH_PATTERN},
        {"caf??", "café", CGPROF_MATCH_PATTERN},
        {"A::operator\\*", "A::operator+(int)", CGPROF_MATCH_NONE},
        {"", "f", CGPROF_MATCH_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const CgprofMatch match = name_match(cases[i].pattern, cases[i].name);
        if (match != cases[i].match)
            fail_msg("'%s' on '%s' gave %d", cases[i].pattern, cases[i].name, match);
    }
}

/* In memory of just its size, so that a sanitizer sees any read past its end. */
static char *join(uint64_t *seed, const char *const *pieces, uint32_t count, uint32_t most)
{
    MemoryStream stream;
    FILE *out = memory_stream_open(&stream);
    for (uint32_t left = seeded_below(seed, most + 1); left > 0; left--)
        fputs(pieces[seeded_below(seed, count)], out);
    char *text = memory_stream_close(&stream), *exact = memory_printf("%s", text);
    free(text);
    return exact;
}

/* Valgrind's reading is fnmatch's on bytes, once brackets and backslashes are escaped. */
static bool valgrind_matches(const char *glob, const char *name)
{
    char *escaped = memory_zeroed(2 * strlen(glob) + 1, 1);
    for (char *next = escaped; *glob != '\0'; *next++ = *glob++)
        if (*glob == '[' || *glob == '\\')
            *next++ = '\\';
    const bool matches = fnmatch(escaped, name, 0) == 0;
    free(escaped);
    return matches;
}

static void test_globs_agree_with_fnmatch(void **state)
{
    (void)state;
    static const char *const globs[] = {"a",       "b",    "é",     "1",           "-",
                                        "]",       "*",    "*",     "?",           "\\*",
                                        "\\a",     "[ab]", "[!a]",  "[^1é]",       "[a-c]",
                                        "[]a]",    "[a-]", "[\\]]", "[[:digit:]]", "[![:alpha:]-]",
                                        "[[.-.]b]"};
    static const char *const names[] = {"a", "b", "c", "é", "1", "-", "]", "*", "\\", "[ab]"};
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    assert_non_null(utf8);
    uint64_t seed = 1;
    int matched = 0;
    for (int round = 0; round < 100000; round++) {
        char *glob = join(&seed, globs, COUNT_OF(globs), 4);
        char *name = join(&seed, names, COUNT_OF(names), 4);
        const bool as_valgrind = valgrind_matches(glob, name);
        /* Some versions of glibc also try sets on single bytes, which cuts characters in two. */
        const bool as_bytes = fnmatch(glob, name, 0) == 0;
        uselocale(utf8);
        const bool as_shell = fnmatch(glob, name, 0) == 0;
        uselocale(LC_GLOBAL_LOCALE);
        const bool is_settled = strstr(name, "é") == NULL || !as_bytes;
        if (is_settled && cgprof_glob_matches(glob, name) != (as_valgrind || as_shell))
            fail_msg("'%s' on '%s'", glob, name);
        matched += as_shell;
        free(glob);
        free(name);
    }
    freelocale(utf8);
    assert_true(matched > 5000);
}

/* Brackets that do not pair and decorations in odd places must do no harm. */
static void test_any_name_matches_its_spellings(void **state)
{
    (void)state;
    static const char *const pieces[] = {"f",
                                         "ns::",
                                         "<",
                                         ">",
                                         "(",
                                         ")",
                                         "[",
                                         "]",
                                         "{",
                                         "}",
                                         " ",
                                         "*",
                                         "\\",
                                         "-",
                                         "'",
                                         "@",
                                         "\xc3",
                                         "operator",
                                         "decltype",
                                         " const",
                                         " (*",
                                         "[abi:",
                                         ".cold",
                                         " [clone .isra.0]",
                                         "@@V_1",
                                         "<impl ",
                                         "[:",
                                         "[.",
                                         "virtual thunk to "};
    uint64_t seed = 2;
    for (int round = 0; round < 50000; round++) {
        char *full = join(&seed, pieces, COUNT_OF(pieces), 10);
        const CgprofName name = spellings_make(full);
        assert_true(strlen(name.brief) <= strlen(full));
        assert_int_equal(cgprof_function_match(full, name), CGPROF_MATCH_EXACT);
        assert_true(cgprof_function_matches(name.brief, name));
        assert_true(cgprof_function_matches(name.without_return_type, name));
        assert_true(cgprof_function_matches("*", name));
        char *longer = memory_printf("%sz", full);
        assert_false(cgprof_function_matches(longer, name));
        free(longer);
        spellings_free(name);
        free(full);
    }
}

/* A matcher that backtracks over every star would not end. */
static void test_many_stars(void **state)
{
    (void)state;
    char *name = memory_printf("%010000d", 0);
    assert_false(cgprof_glob_matches("*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*1", name));
    assert_true(cgprof_glob_matches("*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0", name));
    free(name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_examples),
        cmocka_unit_test(test_globs_agree_with_fnmatch),
        cmocka_unit_test(test_any_name_matches_its_spellings),
        cmocka_unit_test(test_many_stars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
