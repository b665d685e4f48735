#include "report/graph.h"

#include "report/caption.h"
#include "report/json.h"
#include "report/visible.h"

#include <string.h>

/* Graphviz refuses very long strings, and a line must fit in a box. */
enum { LINE_COLUMNS = 60, LABEL_COLUMNS = 600 };

/* In a label, a backslash starts an escape such as \N, and an ampersand an entity. A line that
   ends in \l is set flush left. */
static void write_escaped(struct output *output, const char *shown) {
  for (; *shown; shown++) {
    if (strchr("\"\\\n", *shown)) output_character(output, '\\');
    output_character(output, (char)(*shown == '\n' ? 'l' : *shown));
    if (*shown == '&') output_string(output, "amp;");
  }
}

static void write_label_text(struct output *output, const char *text) {
  size_t column = 0;
  size_t total = 0;
  for (size_t length = strlen(text); length;) {
    if (total++ == LABEL_COLUMNS) {
      output_string(output, "...");
      return;
    }
    struct glyph glyph = visible_glyph(text, length);
    write_escaped(output, glyph.shown);
    if (++column >= LINE_COLUMNS && *text == ' ') {
      output_string(output, "\\n");
      column = 0;
    }
    text += glyph.consumed;
    length -= glyph.consumed;
  }
}

static void write_node(struct output *output, struct text *text, struct board_frame *frame,
                       size_t number, const struct graph_node *node) {
  static const char *const fills[] = {
      [OUTCOME_P] = "#f5c86e", [OUTCOME_N] = "white", [OUTCOME_DRAW] = "#dddddd"};
  struct boards boards = boards_find(frame, node->position);
  text_truncate(text, 0);
  caption_position(text, node->position, &boards);
  output_format(output, "  n%zu [label=\"", number);
  write_label_text(output, text_string(text));
  output_string(output, "\\n");
  text_truncate(text, 0);
  boards_draw(text, &boards);
  write_escaped(output, text_string(text));
  if (node->has_nimber) output_format(output, "*%lld, ", (long long)node->nimber);
  output_format(output, "%s\", %sfillcolor=\"%s\"%s];\n", outcome_letter(node->outcome),
                text->length ? "fontname=\"Courier\", " : "", fills[node->outcome],
                node->outcome == OUTCOME_P ? ", peripheries=2" : "");
}

static void write_edge(struct output *output, const struct game_graph *graph,
                       struct graph_edge edge) {
  output_format(output, "  n%zu -> n%zu [label=\"", edge.from, edge.to);
  if (edge.label) write_label_text(output, edge.label);
  output_string(output, graph_edge_wins(graph, edge)
                            ? "\", class=\"winning\", color=\"#0072b2\", style=bold];\n"
                            : "\"];\n");
}

void write_graph_dot(struct output *output, struct text *scratch, const struct game_graph *graph) {
  /* A grid that grows in play gets its full size in every node. */
  struct board_frame frame = {0};
  for (size_t at = 0; at < graph->nodes.count; at++)
    boards_find(&frame, graph->nodes.items[at].position);
  output_string(output, "digraph game {\n"
                        "  label=\"P: the player to move loses. Bold moves win.\";\n"
                        "  node [shape=box, style=\"rounded,filled\"];\n"
                        "  edge [color=\"#999999\", fontsize=10];\n");
  for (size_t at = 0; at < graph->nodes.count; at++)
    write_node(output, scratch, &frame, at, &graph->nodes.items[at]);
  for (size_t at = 0; at < graph->edges.count; at++)
    write_edge(output, graph, graph->edges.items[at]);
  output_string(output, "}\n");
}

static void write_json_node(struct json *json, const struct graph_node *node) {
  json_open(json, '{');
  json_string(json_key(json, "position"), node->text);
  json_string(json_key(json, "outcome"), outcome_letter(node->outcome));
  if (node->has_nimber)
    json_integer(json_key(json, "value"), node->nimber);
  else
    json_null(json_key(json, "value"));
  json_close(json, '}');
}

static void write_json_edge(struct json *json, const struct game_graph *graph,
                            struct graph_edge edge) {
  json_open(json, '{');
  json_integer(json_key(json, "from"), (int64_t)edge.from);
  json_integer(json_key(json, "to"), (int64_t)edge.to);
  json_string(json_key(json, "label"), edge.label);
  json_bool(json_key(json, "winning"), graph_edge_wins(graph, edge));
  json_close(json, '}');
}

void write_graph_json(struct output *output, const struct game_graph *graph) {
  struct json json = json_begin_result(output, "graph");
  json_open(json_key(&json, "nodes"), '[');
  for (size_t at = 0; at < graph->nodes.count; at++)
    write_json_node(&json, &graph->nodes.items[at]);
  json_close(&json, ']');
  json_open(json_key(&json, "edges"), '[');
  for (size_t at = 0; at < graph->edges.count; at++)
    write_json_edge(&json, graph, graph->edges.items[at]);
  json_close(&json, ']');
  json_end_result(&json);
}
