/* The scripts and styles of graph/, gate/ and html/page/, as NUL-terminated text inside the
 * program. To add one, list it here, in assets.c and in annotate.am's FRONT_ASSETS. */
#ifndef ANNOTATE_RENDER_ASSETS_H
#define ANNOTATE_RENDER_ASSETS_H

extern const char asset_flame_js[], asset_flame_css[], asset_gate_css[];
extern const char asset_page_head[], asset_page_css[], asset_page_body[], asset_page_js[];

#endif
