#include "cli/buffer.h"
#include "cli/command.h"
#include "cli/signals.h"

#include <unistd.h>

int main(int count, char **words) {
  struct gamec_workspace *workspace = allocated(gamec_open());
  enum gamec_status status = command_run(workspace, count, words, STDOUT_FILENO, STDERR_FILENO);
  gamec_close(workspace);
  signals_raise_again();
  return (int)status;
}
