/* Any bytes as the input of `ints(input())`. Whatever is accepted must read the same again once
   it has been printed, and no memory may stay charged. */
#include "lang/check/builtins.h"
#include "syntax/decode.h"
#include "value/print.h"

#include <stdlib.h>
#include <string.h>

struct trial {
  struct context context;
  const char *bytes;
  size_t length;
  struct runtime *runtime;
  struct text printed;
  const struct list *numbers;
};

static void read_input(void *data, struct text *text) {
  const struct trial *trial = data;
  decode_bytes(text, trial->bytes, trial->length, "input", NOWHERE);
}

static const struct list *ints(struct runtime *runtime, const struct type *type, value argument) {
  struct signature signature = {&type_integers, 1, &type};
  return as_list(primitive_ints(runtime, &signature, &argument));
}

static void read_numbers(void *data) {
  struct trial *trial = data;
  struct runtime *runtime = trial->runtime = runtime_new(&trial->context);
  runtime->read_input = read_input;
  runtime->input_data = trial;
  value lines = primitive_input(runtime, &(struct signature){&type_strings, 0, NULL}, NULL);
  trial->numbers = ints(runtime, &type_strings, lines);
}

static void read_back(void *data) {
  struct trial *trial = data;
  const struct list *numbers = trial->numbers;
  struct text *printed = &trial->printed;
  for (int64_t i = 0; i < numbers->length; i++)
    text_format(printed, "%lld ", (long long)numbers->items[i]);
  value string = string_from_utf8(trial->runtime, text_string(printed), printed->length);
  const struct list *again = ints(trial->runtime, &type_string, string);
  if (again->length != numbers->length) abort();
  if (memcmp(again->items, numbers->items, (size_t)numbers->length * sizeof(value)) != 0) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  struct trial trial = {.bytes = (const char *)bytes, .length = length};
  struct context *context = &trial.context;
  context_init(context);
  trial.printed = (struct text){.context = context};
  if (context_try(context, read_numbers, &trial) == STATUS_OK &&
      context_try(context, read_back, &trial) != STATUS_OK)
    abort();
  text_free(&trial.printed);
  runtime_free(trial.runtime);
  if (context->memory_used) abort();
  return 0;
}
