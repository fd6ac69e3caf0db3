/* Chooses the first view, and then draws and reads keys in turn. */
#include "browse/browser.h"

#include "analysis/summary/inclusive.h"
#include "browse/draw.h"
#include "browse/keys.h"
#include "browse/screen.h"
#include "browse/views/views.h"

static bool offer_tabs(Browser *browser, Error *error)
{
    const Profile *profile = browser->session.whole->profile;
    const OwnLines *own = figures_own_lines(browser->unfiltered, error);
    if (own == NULL)
        return false;
    const Tab tabs[TAB_COUNT] = {
        {&lines_view, .is_offered = own->known},
        {&functions_view, .is_offered = true},
        {&tree_view, .is_offered = inclusive_is_known(profile)},
        {&heap_view, .is_offered = profile->heap.parts.count > 0},
        {&data_view, .is_offered = profile->data.line_size != 0},
        {&changes_view, .is_offered = browser->session.base != NULL},
        {&run_view, .is_offered = true},
    };
    memcpy(browser->tabs, tabs, sizeof tabs);
    return true;
}

static bool start(Browser *browser, const char *event, Error *error)
{
    const Profile *profile = browser->session.whole->profile;
    browser->unfiltered = figures_make(&browser->session);
    Request request = {.figures = browser->unfiltered, .metric = metric_lead(profile)};
    if ((event != NULL && !metric_find(profile, event, &request.metric, error)) ||
        !offer_tabs(browser, error))
        return false;
    if (browser->session.base != NULL) {
        request.view = &changes_view;
        if (trail_visit(&browser->trail, &request, &browser->message))
            return true;
    }
    request.view = browser->tabs[0].is_offered ? &lines_view : &functions_view;
    return trail_visit(&browser->trail, &request, error);
}

static void converse(Browser *browser)
{
    while (!browser->is_done) {
        draw(browser);
        const int key = screen_read_key();
        if (key == SCREEN_GONE)
            return;
        if (key == SCREEN_CHANGED)
            continue;
        browser->message.text[0] = '\0';
        if (!keys_press(browser, key))
            screen_beep();
    }
}

bool browse(const Summary *summary, const BrowseOptions *options, Error *error)
{
    Browser browser = {.session = {summary, options->base, .sources = {.search = options->search}}};
    const Profile *profile = summary->profile;
    if (!summary->filter.short_names) /* which has merged the instances */
        browser.session.labels = name_labels_make(profile, NULL, profile->functions.count);
    const bool ok = start(&browser, options->event, error) && screen_open(error);
    if (ok)
        converse(&browser);
    screen_close();
    trail_free(&browser.trail);
    figures_release(browser.unfiltered);
    source_cache_free(&browser.session.sources);
    interner_free(&browser.strings);
    if (browser.session.labels != NULL)
        name_labels_free(browser.session.labels, profile->functions.count);
    return ok;
}
