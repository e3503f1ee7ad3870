#pragma once

#include <c10/core/Device.h>

#include <cstdint>

namespace kbench::python {

// That device's default generator, and the host's, since `device="cpu"` may be asked for anywhere.
void seed_generators(at::Device device, std::uint64_t seed);

}  // namespace kbench::python
