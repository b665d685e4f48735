#include "solve/misere/monoid.h"

#include <assert.h>
#include <string.h>

void multiset_take(struct context *context, struct multiset *multiset, size_t atom_count,
                   const struct growth *list, size_t sum) {
  VECTOR_RESERVE(context, multiset->counts, atom_count);
  multiset->counts.count = atom_count;
  memset(multiset->counts.items, 0, atom_count * sizeof *multiset->counts.items);
  for (; sum; sum = list[sum].from) multiset->counts.items[list[sum].atom]++;
}

bool multiset_is_earlier(const struct multiset *a, const struct multiset *b) {
  assert(a->counts.count == b->counts.count);
  for (size_t atom = a->counts.count; atom-- > 0;)
    if (a->counts.items[atom] != b->counts.items[atom])
      return a->counts.items[atom] < b->counts.items[atom];
  return false;
}

void monoid_resize(struct context *context, struct monoid *monoid, size_t order,
                   size_t atom_count) {
  assert(order >= 1 && order <= MOST_ELEMENTS);
  VECTOR_RESERVE(context, monoid->products, order * order);
  VECTOR_RESERVE(context, monoid->lost, order);
  VECTOR_RESERVE(context, monoid->earliest, order);
  VECTOR_RESERVE(context, monoid->images, atom_count + 1);
  monoid->order = order;
  monoid->images.count = atom_count;
}

void monoid_copy(struct context *context, struct monoid *to, const struct monoid *from) {
  size_t order = from->order;
  monoid_resize(context, to, order, from->images.count);
  memcpy(to->products.items, from->products.items, order * order * sizeof(element));
  memcpy(to->lost.items, from->lost.items, order * sizeof(bool));
  memcpy(to->earliest.items, from->earliest.items, order * sizeof(struct growth));
  memcpy(to->images.items, from->images.items, from->images.count * sizeof(element));
}

void monoid_free(struct context *context, struct monoid *monoid) {
  VECTOR_FREE(context, monoid->products);
  VECTOR_FREE(context, monoid->lost);
  VECTOR_FREE(context, monoid->earliest);
  VECTOR_FREE(context, monoid->images);
}
