#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "kbench/device/cpu_device.h"

namespace kbench {

struct CpuGrid {
  std::uint32_t blocks = 1;
  std::uint32_t threads = 1;
  std::uint32_t shared_bytes = 0;
};

// Kernels that each take one int*, loaded on a CPU device of their own.
class CpuKernels {
 public:
  CpuKernels(const std::string& source, std::vector<std::string> names, int wave_size = 64)
      : names_(std::move(names)), device_(open_cpu_device(wave_size)) {
    CompileRequest request;
    request.source = "#line 1 \"k.hip\"\n" + source;
    request.target = device_->info().target;
    for (const std::string& name : names_) request.kernels.push_back({name, {"k.hip", 1}});
    const Compilation compilation = compile(request);
    if (!compilation.code) {
      const Diagnostic& error = compilation.diagnostics.at(0);
      throw std::runtime_error(to_string(error.where) + ": " + error.message);
    }
    module_ = device_->load(*compilation.code);
  }

  [[nodiscard]] Device& device() const { return *device_; }

  // Returns the buffer, which starts as zeros.
  std::vector<int> run(const std::string& name, CpuGrid grid, std::size_t count, int sample = 0) {
    const auto buffer = device_->allocate(count * sizeof(int), "output y");
    std::byte* data = buffer->extent().data;
    device_->fill(data, 0, count * sizeof(int));
    device_->begin_sample(sample, 7);
    void* arguments[] = {&data};
    const auto kernel = std::find(names_.begin(), names_.end(), name) - names_.begin();
    module_->launch({static_cast<std::size_t>(kernel),
                     {grid.blocks, 1, 1},
                     {grid.threads, 1, 1},
                     grid.shared_bytes,
                     arguments});
    std::vector<int> result(count);
    device_->read(result.data(), data, count * sizeof(int));
    return result;
  }

 private:
  std::vector<std::string> names_;
  std::unique_ptr<Device> device_;
  std::unique_ptr<Module> module_;
};

}  // namespace kbench
