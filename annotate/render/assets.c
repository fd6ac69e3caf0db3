/* The assembler copies each file in, and finds it by the compiler's include path. */
#include "render/assets.h"

#define PART(file) ".incbin \"render/" file "\"\n"
#define EMBED(symbol, parts)                                                                       \
    __asm__(".pushsection .rodata\n"                                                               \
            ".globl " #symbol "\n"                                                                 \
            ".hidden " #symbol "\n" #symbol ":\n" parts ".byte 0\n"                                \
            ".popsection")

EMBED(asset_flame_js, PART("graph/flame.js"));
EMBED(asset_flame_css, PART("graph/flame.css"));
EMBED(asset_gate_css, PART("gate/page.css"));
EMBED(asset_page_head, PART("html/page/head.html"));
EMBED(asset_page_css, PART("html/page/page.css") PART("html/page/panes/data.css"));
EMBED(asset_page_body, PART("html/page/body.html"));

/* Each comes after those that it imports. */
/* clang-format off */
EMBED(asset_page_js,
      PART("html/page/widgets/dom.js")
      PART("html/page/widgets/format.js")
      PART("html/page/query/data.js")
      PART("html/page/query/metrics.js")
      PART("html/page/query/bottleneck.js")
      PART("html/page/query/state.js")
      PART("html/page/query/filters.js")
      PART("html/page/query/tables.js")
      PART("html/page/query/grouping.js")
      PART("html/page/query/focused_lines.js")
      PART("html/page/query/focused_heap.js")
      PART("html/page/query/narrow.js")
      PART("html/page/query/model.js")
      PART("html/page/query/paths.js")
      PART("html/page/query/own_lines.js")
      PART("html/page/widgets/table.js")
      PART("html/page/widgets/names.js")
      PART("html/page/widgets/split.js")
      PART("html/page/widgets/widgets.js")
      PART("html/page/query/heap_sites.js")
      PART("html/page/panes/own_lines.js")
      PART("html/page/panes/cycles.js")
      PART("html/page/panes/overview.js")
      PART("html/page/panes/calls.js")
      PART("html/page/panes/source.js")
      PART("html/page/panes/by_file.js")
      PART("html/page/panes/graph.js")
      PART("html/page/panes/functions.js")
      PART("html/page/panes/flame_canvas.js")
      PART("html/page/panes/flame.js")
      PART("html/page/panes/tree.js")
      PART("html/page/panes/heap_charts.js")
      PART("html/page/panes/heap.js")
      PART("html/page/query/data_objects.js")
      PART("html/page/panes/data_layout.js")
      PART("html/page/panes/data.js")
      PART("html/page/frame.js")
      PART("html/page/place.js")
      PART("html/page/keys.js")
      PART("html/page/main.js"));
/* clang-format on */
