/* Lays the browser out on the screen, from top to bottom: the tabs, the sheet's title, its filter
 * and warnings if it has any, its heading and rows, the details of the cursor's row, and a line
 * for messages. */
#ifndef ANNOTATE_BROWSE_DRAW_H
#define ANNOTATE_BROWSE_DRAW_H

#include "browse/state.h"

/* Also brings the cursor into view, and notes how much room the rows have. */
void draw(Browser *browser);

#endif
