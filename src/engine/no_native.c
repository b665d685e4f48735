/* Stands in for compile/ and all of native/ under `configure --disable-native`. */
#include "engine/compile/native.h"
#include "engine/methods/dispatch.h"

struct native *native_new(struct engine *engine, enum native_mode mode) {
  (void)engine, (void)mode;
  return NULL;
}

void native_free(struct native *native) { (void)native; }

static struct attempt start(void *self, struct planner *planner, struct instance *instance) {
  (void)self, (void)planner, (void)instance;
  return (struct attempt){0};
}

const struct method native_method = {.start = start};

uint64_t native_hot_steps(enum native_mode mode) {
  (void)mode;
  return UINT64_MAX;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the real one sets it */
bool native_overtake(struct native *native, struct hot_spot *spot, const value *slots,
                     value *result) {
  (void)native, (void)spot, (void)slots, (void)result;
  return false;
}

void native_describe_work(struct native *native, struct text *text) { (void)native, (void)text; }
