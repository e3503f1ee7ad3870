#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "kbench/judge/judge.h"

namespace kbench {

// Takes instantiations, such as "compare<Half, float>". Throws MachineError.
CodeObject compile_judge_kernels(const std::vector<std::string>& names, const Target& target);

// The judge's kernels on a GPU. Those that an fp32 task needs come in the JudgeCode, and any other
// instantiation is compiled when it is first launched.
class GpuKernels {
 public:
  static constexpr std::uint32_t kThreads = 256;

  GpuKernels(Device& device, const CodeObject& code);

  template <class... Arguments>
  void launch(const std::string& name, std::uint32_t blocks, std::uint32_t threads,
              Arguments... arguments) {
    std::array<void*, sizeof...(Arguments)> addresses{&arguments...};
    const Entry entry = find(name);
    entry.module->launch({entry.kernel, {blocks, 1, 1}, {threads, 1, 1}, 0, addresses});
  }

  // The grid for a pass over this many bytes.
  [[nodiscard]] std::uint32_t blocks_for(std::int64_t bytes) const;

  template <class... Arguments>
  void launch_over(const std::string& name, std::int64_t bytes, Arguments... arguments) {
    launch(name, blocks_for(bytes), kThreads, arguments...);
  }

 private:
  struct Entry {
    Module* module;
    std::size_t kernel;
  };

  Entry find(const std::string& name);
  void add(const CodeObject& code, const std::vector<std::string>& names);

  Device& device_;
  std::vector<std::unique_ptr<Module>> modules_;
  std::map<std::string, Entry> entries_;
};

// The judge's device code, as one text.
std::string judge_source();

}  // namespace kbench
