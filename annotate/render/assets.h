/* The files of render/assets/, as NUL-terminated text inside the program. To add one, list it here,
 * in assets.c and in annotate.am's FRONT_ASSETS. */
#ifndef ANNOTATE_RENDER_ASSETS_H
#define ANNOTATE_RENDER_ASSETS_H

extern const char asset_flame_js[], asset_flame_css[];

#endif
