/* The keys that lead to another sheet. Each changes a copy of the current sheet's request. */
#include "browse/actions.h"

#include "browse/draw.h"
#include "browse/screen.h"
#include "browse/sheet/outline.h"
#include "browse/views/views.h"

static Tab *find_tab(Browser *browser, const View *view)
{
    for (Tab *tab = browser->tabs; tab < browser->tabs + TAB_COUNT; tab++)
        if (tab->view == view)
            return tab;
    return NULL;
}

static bool visit(Browser *browser, const Request *request)
{
    Error error;
    if (request->view == &disassembly_view)
        screen_forget(); /* objdump may have complained on the terminal */
    if (!trail_visit(&browser->trail, request, &error)) {
        browser->message = error;
        return false;
    }
    Tab *tab = find_tab(browser, request->view);
    if (tab != NULL)
        tab->order = request->order;
    return true;
}

static void visit_subject(Browser *browser, const View *view, Subject subject)
{
    Request request = browser_sheet(browser)->request;
    const Tab *tab = find_tab(browser, view);
    request.view = view;
    request.subject = subject;
    request.order = tab != NULL ? tab->order : 0;
    visit(browser, &request);
}

void visit_view(Browser *browser, const View *view)
{
    if (view->kind == VIEW_NOTE && browser_sheet(browser)->request.view == view) {
        trail_back(&browser->trail);
        return;
    }
    if (view != &row_view)
        trail_leave_dialogs(&browser->trail);
    const Sheet *sheet = browser_sheet(browser);
    Subject subject = outline_row(sheet)->subject;
    /* In a listing, a row's line is that of the call, and its function is the callee. */
    if (sheet->request.view->kind == VIEW_LISTING && subject.function_after != 0)
        subject = subject_of_function(subject_function(subject));
    visit_subject(browser, view, subject);
}

void visit_tab(Browser *browser, int place)
{
    trail_leave_dialogs(&browser->trail);
    visit_subject(browser, browser->tabs[place].view, (Subject){0});
}

void visit_next_tab(Browser *browser, int direction)
{
    int place = (int)(find_tab(browser, trail_tab(&browser->trail)) - browser->tabs);
    /* A tab that these settings leave empty must not bar the way to the others. */
    for (int i = 1; i < TAB_COUNT; i++) {
        place = (place + TAB_COUNT + direction) % TAB_COUNT;
        if (!browser->tabs[place].is_offered)
            continue;
        visit_tab(browser, place);
        if (trail_tab(&browser->trail) == browser->tabs[place].view)
            return;
    }
}

void go_back(Browser *browser, int unused)
{
    (void)unused;
    if (!trail_back(&browser->trail))
        error_set(&browser->message, "this is the first view; q quits");
    const Request *request = &browser_sheet(browser)->request;
    if (request->view->kind == VIEW_TAB)
        find_tab(browser, request->view)->order = request->order;
}

void go_back_or_quit(Browser *browser, int unused)
{
    if (browser_sheet(browser)->request.view->kind == VIEW_TAB)
        browser->is_done = true;
    else
        go_back(browser, unused);
}

/* The current view, to be shown with another setting. Source stays at the cursor's line. */
static Request request_again(Browser *browser)
{
    trail_leave_dialogs(&browser->trail);
    const Sheet *sheet = browser_sheet(browser);
    Request request = sheet->request;
    const Subject at = outline_row(sheet)->subject;
    if (request.view == &source_view && at.line != 0)
        request.subject = (Subject){.file = at.file, .line = at.line};
    return request;
}

/* If the setting leaves nothing of this view, the table of functions shows its effect. */
static void visit_with_setting(Browser *browser, Request request)
{
    if (visit(browser, &request))
        return;
    request.view = &functions_view;
    request.order = find_tab(browser, request.view)->order;
    visit(browser, &request);
}

void change_order(Browser *browser, int direction)
{
    Request request = browser_sheet(browser)->request;
    const unsigned orders = request.view->orders;
    if (orders == 0) {
        error_set(&browser->message, "this view has only one order");
        return;
    }
    request.order = (request.order + (direction > 0 ? 1 : orders - 1)) % orders;
    visit(browser, &request);
}

/* The rows stay the same, so the reader's place among them does too. */
void change_names(Browser *browser, int unused)
{
    (void)unused;
    Request request = request_again(browser);
    request.full_names ^= true;
    Sheet *before = sheet_share(browser_sheet(browser));
    Sheet *after = visit(browser, &request) ? browser_sheet(browser) : before;
    if (after->rows.count == before->rows.count) {
        for (size_t i = 0; i < after->rows.count; i++)
            after->rows.items[i].is_open = before->rows.items[i].is_open;
        outline_go_to(after, outline_row_number(before));
        after->top = before->top;
    }
    sheet_release(before);
}

/* For a filter that the browser has made from the command line's, by adding to it. */
static bool is_command_line_filter(const Browser *browser, const Filter *filter)
{
    const Filter *given = &browser->session.whole->filter;
    return filter_same_scopes(filter, given) && filter_same_paths(filter, given) &&
           filter->hide.count == given->hide.count;
}

static void apply_filter(Browser *browser, Request request, const Filter *filter)
{
    if (is_command_line_filter(browser, filter)) {
        request.figures = figures_share(browser->unfiltered);
    } else {
        error_set(&browser->message, "filtering...");
        draw(browser);
        browser->message.text[0] = '\0';
        request.figures = figures_filter(request.figures, filter, &browser->message);
    }
    if (request.figures == NULL)
        return;
    visit_with_setting(browser, request);
    figures_release(request.figures);
}

void clear_filters(Browser *browser, int unused)
{
    (void)unused;
    apply_filter(browser, request_again(browser), &browser->session.whole->filter);
}

void add_filter(Browser *browser, int kind)
{
    const Request request = request_again(browser);
    Subject subject = outline_row(browser_sheet(browser))->subject;
    if (!subject_find_function(&subject, &request, &browser->message))
        return;
    const Summary *summary = request.figures->summary;
    Filter filter = summary->filter;
    Globs *globs = kind == FILTER_FOCUS    ? &filter.focus
                   : kind == FILTER_IGNORE ? &filter.ignore
                                           : &filter.hide;
    if (kind == FILTER_FOCUS) /* a second one would add its paths, not narrow to them */
        *globs = (Globs){0};
    if (globs->count == MAX_GLOBS) {
        error_set(&browser->message, "there can be at most %d such filters", MAX_GLOBS);
        return;
    }
    globs->exact |= UINT64_C(1) << globs->count;
    globs->items[globs->count++] =
        profile_function_name(summary->profile, subject_function(subject));
    apply_filter(browser, request, &filter);
}

static void choose(Browser *browser)
{
    const View *list = browser_sheet(browser)->request.view;
    const char *text = outline_row(browser_sheet(browser))->text;
    const char *value = text != NULL ? interner_keep(&browser->strings, text) : NULL;
    Request request = request_again(browser);
    const Summary *summary = request.figures->summary;
    if (list == &event_view) {
        if (value != NULL &&
            metric_find(summary->profile, value, &request.metric, &browser->message))
            visit_with_setting(browser, request);
        return;
    }
    Filter filter = summary->filter;
    if (list == &thread_view) {
        filter.thread = value != NULL ? value : browser->session.whole->filter.thread;
    } else {
        filter.region = value;
        filter.region_is_literal = value != NULL;
    }
    apply_filter(browser, request, &filter);
}

void open_row(Browser *browser, int unused)
{
    (void)unused;
    Sheet *sheet = browser_sheet(browser);
    const View *view = sheet->request.view;
    const Subject subject = outline_row(sheet)->subject;
    const bool has_subject =
        subject.function_after != 0 || !same_string(subject.file, UNKNOWN_NAME);
    if (view->kind == VIEW_CHOICE)
        choose(browser);
    else if (view->kind == VIEW_LISTING && subject.function_after != 0)
        visit_view(browser, view);
    else if (view->opens == &row_view || (view->opens != NULL && has_subject))
        visit_view(browser, view->opens);
    else if (sheet->is_outline)
        outline_toggle(sheet);
    else
        outline_move(sheet, 1);
}
