/* cgprof ctl top: the hottest functions of a running program. */
#ifndef ANNOTATE_CLI_COMMANDS_CTL_TOP_H
#define ANNOTATE_CLI_COMMANDS_CTL_TOP_H

#include "run/control/vgdb.h"

#include <stdint.h>

typedef struct {
    double seconds;   /* to watch for; 0 for all that has been counted */
    const char *show; /* events, or NULL */
    uint32_t rows;
} TopSettings;

bool ctl_top(FILE *out, const Connection *connection, const TopSettings *settings, Error *error);

#endif
