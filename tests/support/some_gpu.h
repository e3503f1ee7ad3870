#pragma once

#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <string>

namespace kbench::test {

inline bool has_real_gpu() {
  const auto usable = [](const char* node) { return access(node, R_OK | W_OK) == 0; };
  return usable("/dev/kfd") || usable("/dev/nvidiactl");
}

// While it lasts, this process and those that it starts take tests/emulated_gpu for HIP's runtime.
class EmulatedGpus {
 public:
  // They need HIP's headers, and a LibTorch that is not for ROCm.
  static bool were_built() { return access(KBENCH_EMULATED_ROCM "/lib", F_OK) == 0; }

  EmulatedGpus() {
    if (const char* path = std::getenv(kVariable)) before_ = path;
    setenv(kVariable, KBENCH_EMULATED_ROCM, 1);
  }
  EmulatedGpus(const EmulatedGpus&) = delete;
  EmulatedGpus& operator=(const EmulatedGpus&) = delete;
  ~EmulatedGpus() { before_ ? setenv(kVariable, before_->c_str(), 1) : unsetenv(kVariable); }

 private:
  static constexpr const char* kVariable = "ROCM_PATH";
  std::optional<std::string> before_;
};

}  // namespace kbench::test
