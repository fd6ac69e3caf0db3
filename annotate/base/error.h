/* How failures travel: a function fills in an Error and returns false. Only cli/ prints it. */
#ifndef ANNOTATE_BASE_ERROR_H
#define ANNOTATE_BASE_ERROR_H

#include <stdbool.h>

typedef struct {
    char text[1024];
} Error;

void error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

void error_append(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts "PREFIX: " before the text. */
void error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Tells the user of something that does not stop the command. */
typedef void Warn(const char *text);

/* For `return FAIL(error, ...)`. A macro, so that analysers see that it is false. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

#endif
