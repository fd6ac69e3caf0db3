/* The table of keys, which is also the page of help. */
#ifndef ANNOTATE_BROWSE_KEYS_H
#define ANNOTATE_BROWSE_KEYS_H

#include "browse/state.h"

/* Does what a key of screen_read_key stands for. False if it stands for nothing. */
bool keys_press(Browser *browser, int key);

#endif
