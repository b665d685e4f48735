/* Constant tables for the grids that are held as bits. */
#include "value/sets/bitboard.h"

/* Each stride, after the one before it. */
#define STRIDES(X)                                                                                 \
  X(0, 1), X(1, 2), X(2, 3), X(3, 4), X(4, 5), X(5, 6), X(6, 7), X(7, 8), X(8, 10), X(10, 12),     \
      X(12, 15), X(15, 20), X(20, 30), X(30, 60)

#define ONES(count) ((UINT64_C(1) << (count)) - 1)
#define FIRST_COLUMN(stride) (ONES(SET_BITS / (stride) * (stride)) / ONES(stride))
#define LAYOUT(before, stride)                                                                     \
  {                                                                                                \
    FIRST_COLUMN(stride), FIRST_COLUMN(stride) * (ONES(stride) - ONES(before)), stride,            \
        SET_BITS / (stride)                                                                        \
  }

const struct layout layouts[SET_TAG_INTEGERS] = {{0}, STRIDES(LAYOUT)};

#define CELL(stride, bit)                                                                          \
  { 2, (bit) / (stride), (bit) % (stride) }
#define FIVE_CELLS(stride, bit)                                                                    \
  CELL(stride, bit), CELL(stride, (bit) + 1), CELL(stride, (bit) + 2), CELL(stride, (bit) + 3),    \
      CELL(stride, (bit) + 4)
#define TWENTY_CELLS(stride, bit)                                                                  \
  FIVE_CELLS(stride, bit), FIVE_CELLS(stride, (bit) + 5), FIVE_CELLS(stride, (bit) + 10),          \
      FIVE_CELLS(stride, (bit) + 15)
#define CELLS(before, stride)                                                                      \
  { TWENTY_CELLS(stride, 0), TWENTY_CELLS(stride, 20), TWENTY_CELLS(stride, 40) }

#define ROW(row)                                                                                   \
  TWENTY_CELLS(ROW_BITS, (row)*ROW_BITS), TWENTY_CELLS(ROW_BITS, (row)*ROW_BITS + 20),             \
      TWENTY_CELLS(ROW_BITS, (row)*ROW_BITS + 40), {2, row, 60}, {2, row, 61}, {2, row, 62}, {     \
    2, row, 63                                                                                     \
  }
#define FOUR_ROWS(row) ROW(row), ROW((row) + 1), ROW((row) + 2), ROW((row) + 3)
#define SIXTEEN_ROWS(row)                                                                          \
  FOUR_ROWS(row), FOUR_ROWS((row) + 4), FOUR_ROWS((row) + 8), FOUR_ROWS((row) + 12)

const struct cell_table set_cells = {
    {STRIDES(CELLS)}, {SIXTEEN_ROWS(0), SIXTEEN_ROWS(16), SIXTEEN_ROWS(32), SIXTEEN_ROWS(48)}};

const uint8_t tag_of_width[SET_BITS + 1] = {
    0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  9,  10, 10, 11, 11, 11, 12, 12, 12, 12, 12,
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14,
    14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14};
