#include "cli/command.h"
#include "cli/signals.h"

#include <unistd.h>

int main(int count, char **words) {
  struct context context;
  context_init(&context);
  enum status status = command_run(&context, count, words, STDOUT_FILENO, STDERR_FILENO);
  signals_raise_again();
  return (int)status;
}
