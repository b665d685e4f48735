#include "native/fill/region.h"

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

double region_volume(const struct region *region) {
  double volume = 1;
  for (unsigned field = 0; field < region->table->fields; field++)
    volume *= (double)region_side(region, field);
  return volume;
}

uint64_t region_corner(const struct region *region) {
  uint64_t key = 0;
  for (unsigned field = 0; field < region->table->fields; field++)
    key |= region->high[field] << table_field_shift(region->table, field);
  return key;
}

void region_widen(struct region *region, uint64_t key) {
  for (unsigned field = 0; field < region->table->fields; field++) {
    uint64_t at = table_field(region->table, key, field);
    if (at < region->low[field]) region->low[field] = at;
    if (at > region->high[field]) region->high[field] = at;
  }
}

struct region region_slice(const struct region *region, unsigned field, uint64_t start,
                           uint64_t length) {
  struct region slice = *region;
  length = lesser(length, region_side(region, field) - start);
  slice.low[field] = order_descends(&region->order, field)
                         ? region->high[field] + 1 - start - length
                         : region->low[field] + start;
  slice.high[field] = slice.low[field] + length - 1;
  return slice;
}

uint64_t region_steps(const struct region *region, uint64_t key, unsigned field) {
  uint64_t at = table_field(region->table, key, field);
  return order_descends(&region->order, field) ? region->high[field] - at : at - region->low[field];
}

uint64_t region_unit(const struct region *region, unsigned field) {
  uint64_t unit = UINT64_C(1) << table_field_shift(region->table, field);
  return order_descends(&region->order, field) ? -unit : unit;
}

struct stretch region_stretch(const struct region *region, uint64_t key, unsigned field) {
  const struct table *table = region->table;
  uint64_t low = region->low[field];
  uint64_t high = region->high[field];
  for (unsigned small = 0; region->wedge.is_narrow && small < table->fields; small++)
    for (uint32_t rest = region->wedge.ceilings[small]; rest; rest &= rest - 1) {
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
      order_descends(&region->order, field) ? region->high[field] - high : low - region->low[field];
  return (struct stretch){start, start + high - low + 1};
}

uint64_t region_first(const struct region *region) {
  uint64_t key = 0;
  for (unsigned field = 0; field < region->table->fields; field++)
    key |= (order_descends(&region->order, field) ? region->high : region->low)[field]
           << table_field_shift(region->table, field);
  return key;
}

bool region_advance(const struct region *region, uint64_t *key) {
  for (unsigned i = region->order.count; i-- > 0;) {
    unsigned field = region->order.fields[i];
    uint64_t steps = region_steps(region, *key, field);
    if (steps + 1 < region_side(region, field)) {
      *key += region_unit(region, field);
      return true;
    }
    *key -= region_unit(region, field) * steps;
  }
  return false;
}
