/* The JSON writer's punctuation and escapes. */
#include "base/json.h"
#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static void assert_wrote(MemoryStream *stream, const char *expected)
{
    char *text = memory_stream_close(stream);
    assert_string_equal(text, expected);
    free(text);
}

static void commas_and_breaks(void **state)
{
    (void)state;
    MemoryStream stream;
    Json json = {.out = memory_stream_open(&stream)};
    json_object(&json, NULL);
    json_strings(&json, "none", NULL, 0);
    json_break(&json);
    json_array(&json, "all");
    json_object(&json, NULL);
    json_end(&json);
    json_newline(&json);
    json_integers(&json, NULL, (const int64_t[]){INT64_MIN, 0}, 2);
    json_bool(&json, NULL, true);
    json_null(&json, NULL);
    json_break(&json);
    json_end(&json);
    json_end(&json);
    assert_wrote(&stream, "{\"none\":[],\n\"all\":[{}\n,[-9223372036854775808,0],true,null\n]}");
}

static void keys_and_strings_stay_text(void **state)
{
    (void)state;
    for (int in_html = 0; in_html <= 1; in_html++) {
        MemoryStream stream;
        Json json = {.out = memory_stream_open(&stream), .in_html = in_html};
        json_object(&json, NULL);
        json_string(&json, "\"</a", "\\\n<b><!\xff");
        json_end(&json);
        assert_wrote(&stream, in_html ? "{\"\\\"\\u003c/a\":\"\\\\\\u000a<b>\\u003c!\\\\xff\"}"
                                      : "{\"\\\"</a\":\"\\\\\\u000a<b><!\\\\xff\"}");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_and_breaks),
        cmocka_unit_test(keys_and_strings_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
