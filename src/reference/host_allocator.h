#pragma once

namespace kbench {

// From now on LibTorch's tensors on the host fail to allocate once the machine has no memory for
// them. Linux would grant it, and kill some process when it is written to.
void bound_host_tensors();

}  // namespace kbench
