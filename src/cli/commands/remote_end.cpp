#include "commands.h"
#include "kbench/sweep/remote.h"

namespace kbench {

Outcome remote_end_command(Options& /*options*/) {
  act_as_remote_end();
  return Outcome::success;
}

}  // namespace kbench
