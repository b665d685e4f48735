#include "native/fill/subbox.h"

#include "base/order.h"

struct wedge wedge_of_diagonal(const struct table *table) {
  struct wedge wedge = {.is_narrow = table->fields > 1};
  for (unsigned field = 0; field < table->fields; field++)
    wedge.ceilings[field] = ((1U << table->fields) - 1) ^ 1U << field;
  return wedge;
}

void wedge_widen(struct wedge *wedge, const struct table *table, uint64_t key) {
  wedge->is_narrow = false;
  for (unsigned small = 0; small < table->fields; small++) {
    for (uint32_t rest = wedge->ceilings[small]; rest; rest &= rest - 1)
      if (table_field(table, key, small) > table_field(table, key, (unsigned)__builtin_ctz(rest)))
        wedge->ceilings[small] ^= rest & -rest;
    wedge->is_narrow |= wedge->ceilings[small] != 0;
  }
}

double subbox_volume(const struct subbox *subbox) {
  double volume = 1;
  for (unsigned field = 0; field < subbox->table->fields; field++)
    volume *= (double)subbox_side(subbox, field);
  return volume;
}

uint64_t subbox_corner(const struct subbox *subbox) {
  uint64_t key = 0;
  for (unsigned field = 0; field < subbox->table->fields; field++)
    key |= subbox->high[field] << table_field_shift(subbox->table, field);
  return key;
}

void subbox_widen(struct subbox *subbox, uint64_t key) {
  for (unsigned field = 0; field < subbox->table->fields; field++) {
    uint64_t at = table_field(subbox->table, key, field);
    if (at < subbox->low[field]) subbox->low[field] = at;
    if (at > subbox->high[field]) subbox->high[field] = at;
  }
}

struct subbox subbox_slice(const struct subbox *subbox, unsigned field, uint64_t start,
                           uint64_t length) {
  assert(start < subbox_side(subbox, field) && length > 0);
  struct subbox slice = *subbox;
  length = lesser(length, subbox_side(subbox, field) - start);
  slice.low[field] = order_descends(&subbox->order, field)
                         ? subbox->high[field] + 1 - start - length
                         : subbox->low[field] + start;
  slice.high[field] = slice.low[field] + length - 1;
  return slice;
}

uint64_t subbox_steps(const struct subbox *subbox, uint64_t key, unsigned field) {
  uint64_t at = table_field(subbox->table, key, field);
  return order_descends(&subbox->order, field) ? subbox->high[field] - at : at - subbox->low[field];
}

uint64_t subbox_unit(const struct subbox *subbox, unsigned field) {
  uint64_t unit = UINT64_C(1) << table_field_shift(subbox->table, field);
  return order_descends(&subbox->order, field) ? -unit : unit;
}

struct stretch subbox_stretch(const struct subbox *subbox, uint64_t key, unsigned field) {
  const struct table *table = subbox->table;
  uint64_t low = subbox->low[field];
  uint64_t high = subbox->high[field];
  for (unsigned small = 0; subbox->wedge.is_narrow && small < table->fields; small++)
    for (uint32_t rest = subbox->wedge.ceilings[small]; rest; rest &= rest - 1) {
      unsigned large = (unsigned)__builtin_ctz(rest);
      if (small == field)
        high = lesser(high, table_field(table, key, large));
      else if (large == field)
        low = greater(low, table_field(table, key, small));
      else if (table_field(table, key, small) > table_field(table, key, large))
        return (struct stretch){0, 0};
    }
  if (low > high) return (struct stretch){0, 0};
  uint64_t start =
      order_descends(&subbox->order, field) ? subbox->high[field] - high : low - subbox->low[field];
  return (struct stretch){start, start + high - low + 1};
}

uint64_t subbox_first(const struct subbox *subbox) {
  uint64_t key = 0;
  for (unsigned field = 0; field < subbox->table->fields; field++)
    key |= (order_descends(&subbox->order, field) ? subbox->high : subbox->low)[field]
           << table_field_shift(subbox->table, field);
  return key;
}

bool subbox_advance(const struct subbox *subbox, uint64_t *key) {
  for (unsigned i = subbox->order.count; i-- > 0;) {
    unsigned field = subbox->order.fields[i];
    uint64_t steps = subbox_steps(subbox, *key, field);
    if (steps + 1 < subbox_side(subbox, field)) {
      *key += subbox_unit(subbox, field);
      return true;
    }
    *key -= subbox_unit(subbox, field) * steps;
  }
  return false;
}
