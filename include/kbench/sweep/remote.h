#pragma once

#include <memory>
#include <string>

#include "kbench/session/options.h"
#include "kbench/session/session.h"

// Judging on another machine, through the user's own ssh.
namespace kbench {

// The hidden subcommand that ssh starts there.
inline constexpr const char* kRemoteEndCommand = "remote-end";

// Throws MachineError unless the login works, the kbench there is of this version, and it has the
// device. When the connection drops, one unfinished job ends as a machine_error and the others as
// not_run; the next run() connects again.
std::unique_ptr<JobRunner> connect_to_remote(const Options& options);

// The other end: judges what arrives on standard input, until that closes.
void act_as_remote_end();

}  // namespace kbench
