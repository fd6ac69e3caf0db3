/* What the keys do. An action that cannot be done leaves all as it was, and a message. */
#ifndef ANNOTATE_BROWSE_ACTIONS_H
#define ANNOTATE_BROWSE_ACTIONS_H

#include "browse/state.h"

/* The argument is a direction, -1 or 1, unless it is said to be something else. */
typedef void Action(Browser *browser, int argument);

/* moves.c: within the sheet. */
Action move_by_row, move_by_page, move_by_half_page, move_to_end, move_by_heat;
Action move_sideways, fold_or_move_sideways, fold_path;
Action start_search, repeat_search;

/* A key while a search is being typed. */
void type_search(Browser *browser, int key);

/* visits.c: to another sheet. */
Action visit_tab; /* by its place, from 0 */
Action visit_next_tab, open_row, go_back, go_back_or_quit;
Action change_order, change_names, clear_filters;

typedef enum {
    FILTER_FOCUS,
    FILTER_IGNORE,
    FILTER_HIDE
} FilterKind;

Action add_filter; /* of a FilterKind */

/* Shows a view of the cursor's row, or a list of choices. */
void visit_view(Browser *browser, const View *view);

/* editor.c */
Action edit_row;

#endif
