/* Escaping and number formats. */
#include "base/text.h"

#include "base/memory.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <wchar.h>

enum {
    LAST_CODE_POINT = 0x10ffff
};

static bool is_control(wchar_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

/* The length of the character that starts the text, or 0 if it is not valid. */
static size_t decode(const char *text, wchar_t *character)
{
    *character = (unsigned char)*text;
    if (*character < 0x80)
        return 1;
    mbstate_t state = {0};
    const size_t available = strnlen(text, 4);
    const size_t length = mbrtowc(character, text, available, &state);
    const bool valid = length <= available && *character <= LAST_CODE_POINT &&
                       *character != 0xfffe && *character != 0xffff;
    return valid ? length : 0;
}

/* The length of the text's start that is printable ASCII and needs no escape. */
static size_t harmless_length(const char *text, Syntax syntax)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~' &&
           (syntax == SYNTAX_PLAIN || strchr("<>&\"'\\", text[length]) == NULL))
        length++;
    return length;
}

void text_write(FILE *out, const char *text, Syntax syntax)
{
    const bool has_escapes = syntax == SYNTAX_JSON || syntax == SYNTAX_DOT;
    while (*text != '\0') {
        const size_t harmless = harmless_length(text, syntax);
        fwrite_unlocked(text, 1, harmless, out);
        text += harmless;
        if (*text == '\0')
            break;
        wchar_t character = 0;
        const size_t length = decode(text, &character);
        if (length > 0 && is_control(character) && syntax == SYNTAX_JSON)
            fprintf(out, "\\u%04x", (unsigned)character);
        else if (length == 0 || is_control(character))
            fprintf(out, "%sx%02x", !has_escapes ? "\\" : "\\\\",
                    length == 0 ? (unsigned char)*text : (unsigned)character);
        else if ((character == '"' || character == '\\') && has_escapes)
            fprintf(out, "\\%c", *text);
        else if (syntax == SYNTAX_XML && strchr("<>&\"'", *text) != NULL)
            fprintf(out, "&#%d;", *text);
        else if (character == '&' && syntax == SYNTAX_DOT)
            fputs("&amp;", out);
        else
            for (size_t i = 0; i < length; i++)
                putc_unlocked(text[i], out);
        text += length > 0 ? length : 1;
    }
}

char *text_inert(const char *text)
{
    MemoryStream inert;
    text_write(memory_stream_open(&inert), text, SYNTAX_PLAIN);
    return memory_stream_close(&inert);
}

NumberText text_count(int64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    NumberText number = {{0}};
    char *next = number.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && digits[i - 1] != '-' && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return number;
}

NumberText text_percent(int64_t part, int64_t whole)
{
    NumberText number = {{0}};
    if (whole != 0)
        snprintf(number.text, sizeof number.text, "%.1f%%", 100.0 * (double)part / (double)whole);
    return number;
}

int text_compare_indirect(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *text_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL && slash[1] != '\0' ? slash + 1 : path;
}

bool text_names_library(const char *path)
{
    const char *name = text_base_name(path);
    return fnmatch("*.so", name, 0) == 0 || fnmatch("*.so.[0-9]*", name, 0) == 0;
}

void text_write_line(FILE *out, const char *before, const char *text)
{
    fputs(before, out);
    text_write(out, text, SYNTAX_PLAIN);
    fputc('\n', out);
}
