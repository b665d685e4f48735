/* The library's operations, behind one calling convention that the evaluator and native code
   share. A primitive is pure, leaves its result on the runtime's stack, and may fail. */
#ifndef GAMEC_VALUE_BUILTINS_PRIMITIVE_H
#define GAMEC_VALUE_BUILTINS_PRIMITIVE_H

#include "value/type.h"
#include "value/value.h"

struct runtime;

enum primitive {
#define PRIMITIVE(name, function) PRIMITIVE_##name,
#include "value/builtins/primitives.def"
#undef PRIMITIVE
};

enum change { CHANGE_SET, CHANGE_ADD, CHANGE_SUBTRACT };

/* The types at one call. */
struct signature {
  const struct type *result;
  size_t count;
  const struct type *const *arguments;
};

typedef value primitive_function(struct runtime *runtime, const struct signature *signature,
                                 const value *arguments);

#define PRIMITIVE(name, function) primitive_function function;
#include "value/builtins/primitives.def"
#undef PRIMITIVE

/* The function to call, which may be one tuned for this processor. */
primitive_function *primitive_select(enum primitive primitive);

#endif
