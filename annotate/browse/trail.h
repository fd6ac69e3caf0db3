/* The sheets that the reader has been through, the last of which is on the screen. Every change of
 * view or setting adds one, so going back undoes it. */
#ifndef ANNOTATE_BROWSE_TRAIL_H
#define ANNOTATE_BROWSE_TRAIL_H

#include "browse/sheet/sheet.h"

enum {
    TRAIL_LENGTH = 32 /* each can hold a summary; the oldest but the first is forgotten */
};

/* A zeroed one is empty. */
typedef struct {
    Sheet *sheets[TRAIL_LENGTH];
    size_t count;
} Trail;

/* A tab that has been shown with the same settings comes back as it was left. After an error,
 * nothing has changed. */
bool trail_visit(Trail *trail, const Request *request, Error *error);

/* False at the first sheet. */
bool trail_back(Trail *trail);

/* Goes back from any lists of choices and notes. */
void trail_leave_dialogs(Trail *trail);

/* The view of the latest tab. */
const View *trail_tab(const Trail *trail);

void trail_free(Trail *trail);

static inline Sheet *trail_sheet(const Trail *trail)
{
    return trail->sheets[trail->count - 1];
}

#endif
