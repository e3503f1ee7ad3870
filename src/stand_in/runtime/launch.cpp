#include <kbench/launch.h>

#include <stdexcept>
#include <utility>

#include "connection.h"

namespace kbench::stand_in {
namespace {

thread_local const LaunchConfiguration* next_configuration = nullptr;

}  // namespace

LaunchConfiguration::LaunchConfiguration(dim3 blocks, dim3 threads, Size bytes)
    : grid(blocks),
      block(threads),
      shared_bytes(bytes),
      outer(std::exchange(next_configuration, this)) {}

LaunchConfiguration::~LaunchConfiguration() { next_configuration = outer; }

void launch(const void* inside_twin, const LaunchArgument* arguments) {
  if (next_configuration == nullptr) {
    throw std::runtime_error("a __global__ function was called without <<<grid, block>>>");
  }
  const auto& [grid, block, shared_bytes, outer] = *next_configuration;
  Json bytes = Json::array();
  for (; arguments->size != 0; ++arguments)
    bytes.push_back(to_hex(arguments->bytes, arguments->size));
  ask({{"request", "launch"},
       {"kernel", library_place(inside_twin)},
       {"grid", {grid.x, grid.y, grid.z}},
       {"block", {block.x, block.y, block.z}},
       {"shared_bytes", shared_bytes},
       {"arguments", std::move(bytes)}});
}

}  // namespace kbench::stand_in
