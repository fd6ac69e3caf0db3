/* Strings and the names of functions in JSON. */
#include "render/json_text.h"

#include "base/text.h"

void json_write_string(FILE *out, const char *before, const char *text)
{
    fputs(before, out);
    fputc('"', out);
    text_write(out, text, SYNTAX_JSON);
    fputc('"', out);
}

void json_open_function(FILE *out, const char *before, const Profile *profile,
                        const Function *function)
{
    fputs(before, out);
    json_write_string(out, "{\"name\":", profile_text(profile, function->name));
    json_write_string(out, ",\"file\":", profile_text(profile, function->file));
    json_write_string(out, ",\"object\":", profile_text(profile, function->object));
}
