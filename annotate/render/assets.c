/* The assembler copies each file in, and finds it by the compiler's include path. */
#include "render/assets.h"

#define EMBED(symbol, file)                                                                        \
    __asm__(".pushsection .rodata\n"                                                               \
            ".globl " #symbol "\n"                                                                 \
            ".hidden " #symbol "\n" #symbol ":\n"                                                  \
            ".incbin \"render/assets/" file "\"\n"                                                 \
            ".byte 0\n"                                                                            \
            ".popsection")

EMBED(asset_flame_js, "flame.js");
EMBED(asset_flame_css, "flame.css");
