#pragma once

namespace kbench {

// From now on Ctrl-C, SIGTERM, SIGHUP and a closed pipe ask for a stop, so that what is finished
// can be saved.
void catch_interrupts();

// The signal that asked, or 0.
int interrupt_signal();

}  // namespace kbench
