/* The assembler copies each file in, and finds it by the compiler's include path. */
#include "render/assets.h"

#define PART(file) ".incbin \"render/" file "\"\n"
#define EMBED(symbol, parts)                                                                       \
    __asm__(".pushsection .rodata\n"                                                               \
            ".globl " #symbol "\n"                                                                 \
            ".hidden " #symbol "\n" #symbol ":\n" parts ".byte 0\n"                                \
            ".popsection")

EMBED(asset_flame_js, PART("assets/flame.js"));
EMBED(asset_flame_css, PART("assets/flame.css"));
EMBED(asset_page_head, PART("page/head.html"));
EMBED(asset_page_css, PART("page/page.css"));
EMBED(asset_page_body, PART("page/body.html"));

/* Each comes after those that it imports. */
/* clang-format off */
EMBED(asset_page_js,
      PART("page/dom.js")
      PART("page/format.js")
      PART("page/data.js")
      PART("page/metrics.js")
      PART("page/state.js")
      PART("page/narrow.js")
      PART("page/model.js")
      PART("page/paths.js")
      PART("page/table.js")
      PART("page/widgets.js")
      PART("page/heap_sites.js")
      PART("page/overview.js")
      PART("page/calls.js")
      PART("page/source.js")
      PART("page/graph.js")
      PART("page/functions.js")
      PART("page/flame_canvas.js")
      PART("page/flame.js")
      PART("page/tree.js")
      PART("page/heap_charts.js")
      PART("page/heap.js")
      PART("page/frame.js")
      PART("page/keys.js")
      PART("page/main.js"));
/* clang-format on */
