#include "commands.h"
#include "kbench/scaffold/scaffold.h"

namespace kbench {

Outcome new_command(Options& options) {
  Console("").print(scaffold(options));
  return Outcome::success;
}

}  // namespace kbench
