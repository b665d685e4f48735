#include "report/board.h"

#include "base/order.h"
#include "report/visible.h"
#include "value/position.h"
#include "value/sets/set.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistr.h>

enum { SIDE = 40, SCREEN_COLUMNS = 78, GAP = 4 };

static const struct board_extent no_extent = {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}};

bool type_is_board(const struct type *type) {
  if (type->kind != TYPE_LIST) return type_equal(type, &type_grid);
  const struct type *row = type->parts[0];
  return row->kind == TYPE_STRING || (row->kind == TYPE_LIST && type_is_scalar(row->parts[0]));
}

bool type_holds_board(const struct type *type) {
  for (size_t at = 0; at < type->count; at++)
    if (type_holds_board(type->parts[at])) return true;
  return type_is_board(type);
}

static struct board_extent joined(struct board_extent extent, struct board_extent other) {
  for (int axis = 0; axis < 2; axis++) {
    if (other.least[axis] < extent.least[axis]) extent.least[axis] = other.least[axis];
    if (other.most[axis] > extent.most[axis]) extent.most[axis] = other.most[axis];
  }
  return extent;
}

static bool fits(struct board_extent extent) {
  for (int axis = 0; axis < 2; axis++)
    if (extent.least[axis] > extent.most[axis] ||
        (uint64_t)extent.most[axis] - (uint64_t)extent.least[axis] >= SIDE)
      return false;
  return true;
}

/* It starts from (0, 0), as the user's own board does, where that is near. */
static struct board_extent grid_extent(value grid) {
  struct board_extent extent = no_extent;
  value cell;
  for (struct set_cursor cursor = set_cursor(grid); set_next(&cursor, &cell);) {
    const value *place = as_list(cell)->items;
    extent = joined(extent, (struct board_extent){{place[0], place[1]}, {place[0], place[1]}});
  }
  struct board_extent anchored = joined(extent, (struct board_extent){{0, 0}, {0, 0}});
  return set_size(grid) && fits(anchored) ? anchored : extent;
}

/* One row or one column reads as well in the position's text. */
static struct board_extent rows_extent(const struct list *rows) {
  int64_t width = rows->length < 2 ? 0 : as_list(rows->items[0])->length;
  for (int64_t at = 0; at < rows->length; at++)
    if (width < 2 || as_list(rows->items[at])->length != width) return no_extent;
  return (struct board_extent){{0, 0}, {rows->length - 1, width - 1}};
}

static void collect(struct boards *boards, size_t component, const struct type *type, value word) {
  if (boards->count == BOARD_LIMIT || !type_holds_board(type)) return;
  if (type_is_board(type)) {
    boards->items[boards->count++] =
        (struct board){type, word, component,
                       type->kind == TYPE_SET ? grid_extent(word) : rows_extent(as_list(word)), 0};
  } else if (type->kind == TYPE_SET) {
    value item;
    for (struct set_cursor cursor = set_cursor(word); set_next(&cursor, &item);)
      collect(boards, component, type->parts[0], item);
  } else {
    for (int64_t at = 0; at < as_list(word)->length; at++)
      collect(boards, component, type_item(type, at), as_list(word)->items[at]);
  }
}

static void apply_frame(struct board_frame *frame, struct boards *boards) {
  if (!frame->count)
    for (; frame->count < boards->count; frame->count++) frame->extents[frame->count] = no_extent;
  if (frame->count != boards->count) return;
  for (size_t at = 0; at < boards->count; at++) {
    struct board *board = &boards->items[at];
    struct board_extent extent = joined(frame->extents[at], board->extent);
    if (board->type->kind == TYPE_SET && fits(extent)) board->extent = frame->extents[at] = extent;
  }
}

struct boards boards_find(struct board_frame *frame, value position) {
  struct boards boards = {0};
  for (size_t at = 0; at < (size_t)as_list(position)->length; at++) {
    const struct component *component = as_component(as_list(position)->items[at]);
    for (size_t argument = 0; argument < component_argument_count(component); argument++)
      collect(&boards, at, component_argument_type(component, argument),
              component->arguments[argument]);
  }
  apply_frame(frame, &boards);
  char letter = 'A';
  for (size_t at = 0; at < boards.count; at++)
    if (fits(boards.items[at].extent)) boards.items[at].letter = letter++;
  return boards;
}

/* A board with its margins: line 0 numbers the columns, and field 0 the rows. */
struct drawing {
  const struct board *board;
  size_t lines, fields;
  size_t margin_width, field_width;
  uint64_t rows[SIDE]; /* of a grid: a bit for each cell */
};

struct field {
  char text[24];
};

static struct field number_field(int64_t number) {
  struct field field;
  snprintf(field.text, sizeof field.text, "%" PRId64, number);
  return field;
}

static struct field character_field(value code_point) {
  struct field field;
  uint8_t bytes[4];
  int length = u8_uctomb(bytes, (ucs4_t)code_point, sizeof bytes);
  snprintf(field.text, sizeof field.text, "%s",
           length > 0 ? visible_glyph((const char *)bytes, (size_t)length).shown : "?");
  return field;
}

static struct field field_at(const struct drawing *drawing, size_t line, size_t column) {
  const struct board *board = drawing->board;
  if (!line && !column) return character_field(board->letter);
  if (!line) return number_field(board->extent.least[1] + (int64_t)(column - 1));
  if (!column) return number_field(board->extent.least[0] + (int64_t)(line - 1));
  if (board->type->kind == TYPE_SET)
    return character_field(drawing->rows[line - 1] >> (column - 1) & 1 ? '.' : '#');
  const struct type *row = board->type->parts[0];
  value item = as_list(as_list(board->cells)->items[line - 1])->items[column - 1];
  if (row->kind == TYPE_STRING) return character_field(item);
  return row->parts[0]->kind == TYPE_BOOL ? character_field(item ? 'T' : 'F') : number_field(item);
}

static size_t width_of(const struct field *field) {
  return visible_width(field->text, strlen(field->text));
}

static struct drawing lay_out(const struct board *board) {
  const int64_t *least = board->extent.least, *most = board->extent.most;
  struct drawing drawing = {board, .lines = (size_t)(most[0] - least[0]) + 2,
                            .fields = (size_t)(most[1] - least[1]) + 2};
  value cell;
  if (board->type->kind == TYPE_SET)
    for (struct set_cursor cursor = set_cursor(board->cells); set_next(&cursor, &cell);)
      drawing.rows[as_list(cell)->items[0] - least[0]] |= UINT64_C(1)
                                                          << (as_list(cell)->items[1] - least[1]);
  for (size_t line = 0; line < drawing.lines; line++)
    for (size_t column = 0; column < drawing.fields; column++) {
      struct field field = field_at(&drawing, line, column);
      size_t *width = column ? &drawing.field_width : &drawing.margin_width;
      *width = greater(*width, width_of(&field));
    }
  return drawing;
}

static size_t drawing_width(const struct drawing *drawing) {
  return drawing->margin_width + strlen(" |") + (drawing->fields - 1) * (drawing->field_width + 1);
}

static void draw_line(struct text *text, const struct drawing *drawing, size_t line) {
  for (size_t column = 0; column < drawing->fields; column++) {
    struct field field = field_at(drawing, line, column);
    size_t width = column ? drawing->field_width + 1 : drawing->margin_width;
    text_format(text, "%*s%s%s", (int)(width - width_of(&field)), "", field.text,
                column ? "" : " |");
  }
}

static void draw_band(struct text *text, const struct drawing *drawings, size_t count) {
  size_t lines = 0;
  for (size_t at = 0; at < count; at++) lines = greater(lines, drawings[at].lines);
  for (size_t line = 0; line < lines; line++) {
    for (size_t at = 0, blanks = 0; at < count; at++, blanks += GAP) {
      if (line >= drawings[at].lines) {
        blanks += drawing_width(&drawings[at]);
        continue;
      }
      text_format(text, "%*s", (int)blanks, "");
      draw_line(text, &drawings[at], line);
      blanks = 0;
    }
    text_append(text, "\n");
  }
}

void boards_draw(struct text *text, const struct boards *boards) {
  struct drawing band[BOARD_LIMIT];
  size_t count = 0, width = 0;
  for (size_t at = 0; at < boards->count; at++) {
    if (!boards->items[at].letter) continue;
    struct drawing drawing = lay_out(&boards->items[at]);
    if (count && width + drawing_width(&drawing) > SCREEN_COLUMNS) {
      draw_band(text, band, count);
      text_append(text, "\n");
      count = width = 0;
    }
    band[count++] = drawing;
    width += drawing_width(&drawing) + GAP;
  }
  draw_band(text, band, count);
}
