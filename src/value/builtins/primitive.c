#include "value/builtins/primitive.h"

#include "value/sets/bitboard.h"

static primitive_function *const portable[] = {
#define PRIMITIVE(name, function) function,
#include "value/builtins/primitives.def"
#undef PRIMITIVE
};

static primitive_function *const tuned[COUNT_OF(portable)] = {
    [PRIMITIVE_UNION] = tuned_union,
    [PRIMITIVE_INTERSECTION] = tuned_intersection,
    [PRIMITIVE_DIFFERENCE] = tuned_difference,
    [PRIMITIVE_SYMMETRIC_DIFFERENCE] = tuned_symmetric_difference,
    [PRIMITIVE_SHAPE] = tuned_shape,
};

primitive_function *primitive_select(enum primitive primitive) {
  return tuned[primitive] && has_fast_bmi2() ? tuned[primitive] : portable[primitive];
}
