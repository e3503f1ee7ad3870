// Prints how many instructions of a wave the emulator runs in a second, races checked.
#include <fmt/format.h>

#include <chrono>

#include "rig.h"

namespace {

constexpr std::uint32_t kBlocks = 2048, kThreads = 256;

constexpr const char* kKernels = R"(
__global__ void arithmetic(const float* x, float* out) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  float value = x[i];
  for (int step = 0; step < 300; ++step) value = fmaxf(value * 0.5f + x[0], step);
  out[i] = value;
}
__global__ void gelu(const float* x, float* out) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = 0.5f * x[i] * (1 + erff(x[i] * 0.70710678f));
}
__global__ void sum_in_lds(const float* x, float* out) {
  __shared__ float sums[256];
  sums[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];
  for (unsigned half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
})";

}  // namespace

int main() try {
  const std::vector<std::string> names{"arithmetic", "gelu", "sum_in_lds"};
  kbench::emulator::testing::Rig rig("gfx942", kKernels, names);
  std::vector<float> x(std::size_t{kBlocks} * kThreads, 0.75f), out(x.size());
  for (const std::string& name : names) {
    const std::uint64_t before = rig.machine.wave_instructions();
    const auto started = std::chrono::steady_clock::now();
    rig.run(name, kBlocks, kThreads, x, out);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    const auto count = static_cast<double>(rig.machine.wave_instructions() - before);
    fmt::print("{}: {:.1f} million a second\n", name, count / taken.count() / 1e6);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
