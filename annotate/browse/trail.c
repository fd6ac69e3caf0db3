#include "browse/trail.h"

#include <assert.h>

static Sheet *find_tab(const Trail *trail, const Request *wanted)
{
    for (size_t i = trail->count; wanted->view->kind == VIEW_TAB && i-- > 0;) {
        const Request *request = &trail->sheets[i]->request;
        if (request->view == wanted->view && request->figures == wanted->figures &&
            request->order == wanted->order && request->full_names == wanted->full_names &&
            strcmp(request->metric.name, wanted->metric.name) == 0)
            return trail->sheets[i];
    }
    return NULL;
}

bool trail_visit(Trail *trail, const Request *request, Error *error)
{
    const Sheet *current = trail->count > 0 ? trail_sheet(trail) : NULL;
    Sheet *sheet = find_tab(trail, request);
    if (sheet != NULL && sheet == current)
        return true;
    sheet = sheet != NULL ? sheet_share(sheet) : sheet_make(request, current, error);
    if (sheet == NULL)
        return false;
    if (trail->count == TRAIL_LENGTH) {
        sheet_release(trail->sheets[1]);
        for (size_t i = 2; i < TRAIL_LENGTH; i++)
            trail->sheets[i - 1] = trail->sheets[i];
        trail->count--;
    }
    trail->sheets[trail->count++] = sheet;
    return true;
}

bool trail_back(Trail *trail)
{
    if (trail->count == 1)
        return false;
    sheet_release(trail->sheets[--trail->count]);
    return true;
}

void trail_leave_dialogs(Trail *trail)
{
    for (;;) {
        const ViewKind kind = trail_sheet(trail)->request.view->kind;
        if (kind != VIEW_CHOICE && kind != VIEW_NOTE)
            return;
        trail_back(trail);
    }
}

const View *trail_tab(const Trail *trail)
{
    assert(trail->sheets[0]->request.view->kind == VIEW_TAB);
    size_t at = trail->count - 1;
    while (trail->sheets[at]->request.view->kind != VIEW_TAB)
        at--;
    return trail->sheets[at]->request.view;
}

void trail_free(Trail *trail)
{
    while (trail->count > 0)
        sheet_release(trail->sheets[--trail->count]);
}
