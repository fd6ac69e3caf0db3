/* The pieces that every JSON output has. Each first writes `before` as it is. */
#ifndef ANNOTATE_RENDER_JSON_TEXT_H
#define ANNOTATE_RENDER_JSON_TEXT_H

#include "model/profile.h"

#include <stdio.h>

void json_write_string(FILE *out, const char *before, const char *text);

/* Opens an object, with the members name, file and object. */
void json_open_function(FILE *out, const char *before, const Profile *profile,
                        const Function *function);

#endif
