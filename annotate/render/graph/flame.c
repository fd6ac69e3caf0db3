/* Draws the frames. flame.js moves them afterwards. */
#include "render/graph/flame.h"

#include "analysis/names/labels.h"
#include "analysis/trees/estimated.h"
#include "base/text.h"
#include "render/assets.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. */
enum {
    WIDTH = 1200,
    MARGIN = 10,
    ROW = 17,
    BASELINE = 12,
    PADDING = 3,
    HEADING = 30,
    SEARCH_WIDTH = 200
};

#define CHARACTER_WIDTH 7.25

enum {
    MIN_LABEL = 3,
    MAX_TITLE = 85,
    MAX_NAME = 2000
};

typedef struct {
    FILE *out;
    const Flame *flame;
    Cost total;
    FlameFrames frames;
    NameLabel *labels; /* by FunctionId */
    ARRAY(char *) warnings;
    uint32_t depth, top; /* of the deepest frame; the y of the first row */
} Picture;

/* A node as it is drawn. */
typedef struct {
    const ContextNode *node;
    Cost start;
    uint32_t depth;
    size_t within; /* the index of the library call that it is inside, or 0 */
} Box;

/* At most `room` characters, the last of which is an ellipsis if there were more. */
static void write_fitted(FILE *out, const char *text, size_t room)
{
    size_t kept = 0, count = 0;
    for (size_t at = 0; text[at] != '\0' && count <= room; at++)
        if ((text[at] & 0xc0) != 0x80 && ++count == room)
            kept = at;
    char *start = count > room ? memory_printf("%.*s…", (int)kept, text) : NULL;
    text_write(out, start != NULL ? start : text, SYNTAX_XML);
    free(start);
}

static size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text != '\0'; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

/* A label loses its start, until only the function's own name and instance are left. */
static void write_label(FILE *out, const char *text, const char *unscoped, size_t room)
{
    size_t length = count_characters(text);
    if (length > room && count_characters(unscoped) < room) {
        fputs("…", out);
        for (; length >= room || (*text & 0xc0) == 0x80; text++)
            length -= (*text & 0xc0) != 0x80;
        text_write(out, text, SYNTAX_XML);
    } else {
        write_fitted(out, length > room ? unscoped : text, room);
    }
}

/* Ends an open text tag. The label stands in for a name that does not fit, as in flame.js. */
static void write_name(FILE *out, const char *name, NameLabel label, double room)
{
    char *text = name_label_text(label);
    if (strcmp(text, name) != 0) {
        fputs(" data-label=\"", out);
        write_fitted(out, text, MAX_NAME);
        fputc('"', out);
    }
    fputc('>', out);
    if ((double)count_characters(name) <= room)
        text_write(out, name, SYNTAX_XML);
    else if (room >= MIN_LABEL)
        write_label(out, text, text + (name_without_scope(label.brief) - label.brief),
                    (size_t)room);
    fputs("</text>", out);
    free(text);
}

static void write_costs(const Picture *picture, const ContextNode *node)
{
    const Cost cost = node->inclusive[FLAME_COST], old = node->inclusive[FLAME_OLD_COST];
    fprintf(picture->out, "%s%s ", picture->flame->estimated && node->depth > 0 ? "~" : "",
            text_count(cost).text);
    text_write(picture->out, picture->flame->metric, SYNTAX_XML);
    if (node->depth > 0)
        fprintf(picture->out, " (%s)", text_percent(cost, picture->total).text);
    if (picture->flame->compared)
        fprintf(picture->out, ", was %s (%s%s)", text_count(old).text, cost >= old ? "+" : "",
                text_count(cost - old).text);
}

static bool is_library(const Flame *flame, const ContextNode *node)
{
    return flame->libraries.own != NULL && node->depth > 0 &&
           !flame->libraries.own[node->function.index];
}

/* A name keeps its colour from picture to picture. A change is red or blue by its relative size. */
static void write_colour(const Picture *picture, const ContextNode *node, const char *name)
{
    const Cost cost = node->inclusive[FLAME_COST], old = node->inclusive[FLAME_OLD_COST];
    const uint32_t hash = hash_bytes(name, strlen(name));
    if (is_library(picture->flame, node)) {
        const uint32_t shade = hash % 30;
        fprintf(picture->out, "#%02x%02x%02x", 160 + shade, 185 + shade, 215 + shade);
    } else if (!picture->flame->compared) {
        fprintf(picture->out, "#%02x%02x%02x", 240 + hash % 16, 135 + (hash >> 8) % 85,
                70 + (hash >> 16) % 45);
    } else if (cost == old) {
        fputs("#dddddd", picture->out);
    } else {
        const double kept = cost > old ? (double)old / (double)cost : (double)cost / (double)old;
        const unsigned pale = 110 + (unsigned)(110 * kept);
        fprintf(picture->out, "#%02x%02x%02x", cost > old ? 255 : pale,
                cost > old ? pale : pale + 25, cost > old ? pale : 255);
    }
}

static void write_frame(const Picture *picture, Box box)
{
    const Flame *flame = picture->flame;
    const ContextNode *node = box.node;
    const Function *function =
        node->depth > 0 ? profile_function(flame->names, node->function) : NULL;
    const char *name = function != NULL ? profile_text(flame->names, function->name) : "all";
    const double scale = (WIDTH - 2 * MARGIN) / (double)picture->total;
    const double x = MARGIN + scale * (double)box.start;
    const double width = scale * (double)node->inclusive[FLAME_COST];
    /* The inside of a call can reach above the picture, which grows when the call is opened. */
    const int64_t row = flame->inverted ? box.depth : (int64_t)picture->depth - box.depth;
    const int64_t y = picture->top + ROW * row;
    FILE *out = picture->out;
    if (box.within != 0)
        fprintf(out, "<g class=\"frame hidden\" data-within=\"%zu\"", box.within);
    else
        fputs("<g class=\"frame\"", out);
    fprintf(out, " data-start=\"%" PRId64 "\" data-cost=\"%" PRId64 "\" data-depth=\"%u\"><title>",
            box.start, node->inclusive[FLAME_COST], box.depth);
    write_fitted(out, name, MAX_NAME);
    fputs("&#10;", out);
    write_costs(picture, node);
    if (function != NULL && !same_string(function->object, UNKNOWN_NAME)) {
        fputs("&#10;", out);
        write_fitted(out, text_base_name(profile_text(flame->names, function->object)), MAX_NAME);
    }
    fprintf(out, "</title><rect x=\"%.2f\" y=\"%" PRId64 "\" width=\"%.2f\" height=\"%d\" fill=\"",
            x, y, width, ROW - 1);
    write_colour(picture, node, name);
    fprintf(out, "\"/><text x=\"%.2f\" y=\"%" PRId64 "\"", x + PADDING, y + BASELINE);
    write_name(out, name,
               function != NULL ? picture->labels[node->function.index] : (NameLabel){name, ""},
               (width - 2 * PADDING) / CHARACTER_WIDTH);
    fputs("</g>\n", out);
}

static void write_inside(const Picture *picture, size_t index, double threshold)
{
    const Flame *flame = picture->flame;
    const FlameFrame *call = &picture->frames.items[index];
    const ContextTree *inside = library_calls_inside(&flame->libraries, call->node);
    if (inside == NULL)
        return;
    const FlameFrames frames = flame_frames(flame, inside, threshold, &(uint32_t){0});
    for (size_t i = 1; i < frames.count; i++) {
        const ContextNode *node = &inside->nodes[frames.items[i].node];
        write_frame(picture, (Box){node, call->start + frames.items[i].start,
                                   flame->tree.nodes[call->node].depth + node->depth, index});
    }
    free(frames.items);
}

static void write_frames(const Picture *picture, double threshold)
{
    for (size_t i = 0; i < picture->frames.count; i++) {
        const FlameFrame *frame = &picture->frames.items[i];
        const ContextNode *node = &picture->flame->tree.nodes[frame->node];
        write_frame(picture, (Box){node, frame->start, node->depth, 0});
    }
    for (size_t i = 1; i < picture->frames.count; i++)
        write_inside(picture, i, threshold);
}

static void write_legend(const Picture *picture)
{
    const ContextTree *tree = &picture->flame->tree;
    write_costs(picture, &tree->nodes[CONTEXT_ROOT]);
    if (picture->flame->inverted)
        fputs(". Inverted: callers are below", picture->out);
    if (picture->flame->libraries.own != NULL)
        fputs(". A blue frame is a whole library call: click to open it", picture->out);
    if (!picture->flame->compared)
        return;

    fprintf(picture->out, ". Red grew, blue shrank; %s was on paths that are gone",
            text_count(flame_cost_gone(picture->flame)).text);
}

static void write_heading(const Picture *picture, const char *title)
{
    FILE *out = picture->out;
    fprintf(out, "<g id=\"heading\"><rect width=\"%d\" height=\"%u\" fill=\"#ffffff\"/>\n", WIDTH,
            picture->top - 1);
    fprintf(out, "<text class=\"heading\" x=\"%d\" y=\"%d\">", MARGIN, MARGIN + BASELINE);
    write_fitted(out, title, MAX_TITLE);
    fprintf(
        out,
        "</text>\n<foreignObject id=\"search\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n"
        "<text id=\"matched\" x=\"%d\" y=\"%d\" text-anchor=\"end\"/>\n<text x=\"%d\" y=\"%d\">",
        WIDTH - MARGIN - SEARCH_WIDTH, MARGIN / 2, SEARCH_WIDTH, HEADING,
        WIDTH - 2 * MARGIN - SEARCH_WIDTH, MARGIN + BASELINE, MARGIN, HEADING + BASELINE);
    write_legend(picture);
    fputs("</text>\n", out);
    for (size_t i = 0; i < picture->warnings.count; i++) {
        fprintf(out, "<text class=\"warning\" x=\"%d\" y=\"%zu\">", MARGIN,
                HEADING + BASELINE + ROW * (i + 1));
        text_write(out, picture->warnings.items[i], SYNTAX_XML);
        fputs("</text>\n", out);
    }
    fprintf(out, "<text id=\"status\" x=\"%d\" y=\"%u\"/></g>\n", MARGIN, picture->top - MARGIN);
}

static void collect_warnings(Picture *picture)
{
    const Flame *flame = picture->flame;
    if (flame->estimated)
        ARRAY_PUSH(picture->warnings, memory_printf("Estimate: " ESTIMATED_TREE_TEXT));
    const char *note = profile_next_note(flame->profile, NOTE_TREE, &(uint32_t){0});
    if (note != NULL)
        ARRAY_PUSH(picture->warnings, memory_printf("Note: %s", note));
    if (picture->total == 0)
        ARRAY_PUSH(picture->warnings, memory_printf("There is no cost to draw."));
    uint32_t cursor = 0;
    for (const char *text;
         (text = profile_next_note(flame->profile, NOTE_WARNING, &cursor)) != NULL;)
        ARRAY_PUSH(picture->warnings, memory_printf("Warning: %s", text));
}

void render_flame(FILE *out, const Flame *flame, const char *title, double threshold)
{
    Picture picture = {
        .out = out, .flame = flame, .total = flame->tree.nodes[CONTEXT_ROOT].inclusive[FLAME_COST]};
    picture.frames = flame_frames(flame, &flame->tree, threshold, &picture.depth);
    collect_warnings(&picture);
    picture.top = HEADING + ROW * (2 + (uint32_t)picture.warnings.count) + MARGIN;
    const uint32_t height = picture.top + ROW * (picture.depth + 1) + MARGIN;
    if (title == NULL)
        title = profile_next_note(flame->profile, NOTE_COMMAND, &(uint32_t){0});
    picture.labels = name_labels_make(flame->names, NULL, flame->names->functions.count);
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %u\" width=\"%d\" "
            "height=\"%u\" "
            "preserveAspectRatio=\"xMinYMin\">\n<style><![CDATA[\n%s]]></style>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
            WIDTH, height, WIDTH, height, asset_flame_css);
    fprintf(out, "<g id=\"frames\" data-padding=\"%d\" data-character-width=\"%.2f\">\n", PADDING,
            CHARACTER_WIDTH);
    write_frames(&picture, threshold);
    fputs("</g>\n", out);
    write_heading(&picture, title != NULL ? title : "Flame graph"); /* last, to stay on top */
    fprintf(out, "<script><![CDATA[\n%s]]></script>\n</svg>\n", asset_flame_js);
    for (size_t i = 0; i < picture.warnings.count; i++)
        free(picture.warnings.items[i]);
    free((void *)picture.warnings.items);
    free(picture.frames.items);
    name_labels_free(picture.labels, flame->names->functions.count);
}
