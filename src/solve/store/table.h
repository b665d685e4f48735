/* What is known of one ruleset's states: a word for each key.

   Where a key is a few small numbers side by side and the states fill their bounding box well
   enough, the entries are cells of a dense array, last field fastest. All other entries are
   hashed cells. A zeroed table is empty and only ever hashes. */
#ifndef GAMEC_SOLVE_STORE_TABLE_H
#define GAMEC_SOLVE_STORE_TABLE_H

#include "solve/store/cell_map.h"

enum { TABLE_MOST_FIELDS = 28, TABLE_WIDEST_SIDE = 1 << 30 };

/* An entry is one of these, or a nimber plus ENTRY_NIMBER. */
enum { ENTRY_UNKNOWN, ENTRY_IN_PROGRESS, ENTRY_NIMBER };

/* A cell is ENTRY_UNKNOWN, ENTRY_IN_PROGRESS, CELL_ELSEWHERE for an entry too large for it, or a
   nimber with the bit CELL_SOLVED. So a loop can XOR cells, and AND them to see if it may. */
enum { CELL_ELSEWHERE = ENTRY_NIMBER, CELL_SOLVED = 0x8000, CELL_NIMBER_MASK = CELL_SOLVED - 1 };

struct table;

/* Opens a block of memory that holds something made from the box. The table owns the block, and
   frees it before the box changes its size. */
struct table_observer {
  void (*on_change)(const struct table *table, const uint16_t *cell);
};

struct table {
  unsigned fields;     /* in a key, the last in the low bits; 0 if keys have no such form */
  unsigned field_bits; /* of each */
  uint16_t *cells;     /* NULL while there is no box */
  struct cell_map hashed;
  struct map large; /* the entries of the cells that say CELL_ELSEWHERE */
  uint32_t extents[TABLE_MOST_FIELDS];
  size_t count;                    /* of entries */
  unsigned cell_bits;              /* the OR of all cells so far */
  struct table_observer *observer; /* or NULL */
  uint64_t corner; /* a key with the largest of each field, among those that fell outside the box */
  size_t next_review; /* the count at which to try a larger box */
};

/* An interned key has its top bit set, and no fields. */
static inline bool table_key_has_fields(const struct table *table, uint64_t key) {
  return table->fields && table->fields <= TABLE_MOST_FIELDS && !(key >> 63);
}

static inline unsigned table_field_shift(const struct table *table, unsigned field) {
  return (table->fields - 1 - field) * table->field_bits;
}

static inline uint64_t table_field(const struct table *table, uint64_t key, unsigned field) {
  return key >> table_field_shift(table, field) & ((UINT64_C(1) << table->field_bits) - 1);
}

/* For code that knows the table's two numbers when it is compiled. */
static inline uint16_t *table_cell_as(const struct table *table, unsigned fields,
                                      unsigned field_bits, uint64_t key) {
  if (!fields || !table->cells) return NULL;
  uint64_t mask = (UINT64_C(1) << field_bits) - 1;
  uint64_t index = 0;
  uint64_t stride = 1;
  for (unsigned field = fields - 1; field > 0; field--, key >>= field_bits) {
    if ((key & mask) >= table->extents[field]) return NULL;
    index += (key & mask) * stride;
    stride *= table->extents[field];
  }
  return key < table->extents[0] ? &table->cells[index + key * stride] : NULL;
}

/* The key's cell, or NULL if it is outside the box. */
static inline uint16_t *table_cell(const struct table *table, uint64_t key) {
  return table_cell_as(table, table->fields, table->field_bits, key);
}

/* The entry that the key's cell stands for. */
static inline uint64_t table_entry(const struct table *table, uint64_t key, unsigned cell) {
  if (cell & CELL_SOLVED) return cell - (CELL_SOLVED - ENTRY_NIMBER);
  return cell == CELL_ELSEWHERE ? map_get(&table->large, key) : cell;
}

static inline uint64_t table_get(const struct table *table, uint64_t key) {
  const uint16_t *boxed = table_cell(table, key);
  return table_entry(table, key, boxed ? *boxed : cell_map_get(&table->hashed, key));
}

/* Whether it has a box, or one round its keys would have at most so many cells for each entry. */
bool table_nears_a_box(const struct table *table, double cells_per_entry);

/* These three may move the cells. */
void table_put(struct context *context, struct table *table, uint64_t key, uint64_t entry);

/* The key's cell, if the box holds it or is full enough to grow that far; else NULL. */
uint16_t *table_reach(struct context *context, struct table *table, uint64_t key);

/* Grows the box round the key, however empty that leaves it. False if memory is short. */
bool table_cover(struct context *context, struct table *table, uint64_t key);

typedef void entry_visitor(void *data, uint64_t key, uint64_t entry);

/* Shows each entry from ENTRY_NIMBER up. `visit` must not change the table. */
void table_visit(struct context *context, const struct table *table, entry_visitor *visit,
                 void *data);

/* Never fails. */
void table_forget(struct table *table, uint64_t key);
void table_free(struct context *context, struct table *table);

#endif
