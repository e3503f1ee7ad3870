#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/compiler/options.h"
#include "kbench/emulator/machine.h"

namespace kbench::emulator::testing {

// A source that hipRTC has compiled, on a machine of its own. Its file is called "kernel.hip".
class Rig {
 public:
  Rig(const std::string& arch, const std::string& source,
      const std::vector<std::string>& kernels = {"k"}, const std::vector<std::string>& options = {})
      : machine({.progress = [this] { ++progress; },
                 .print = [this](std::string_view text) { printed += text; }}) {
    CompileRequest request{.source = "#line 1 \"kernel.hip\"\n" + source + "\n",
                           .options = options,
                           .target = target_for_arch(arch)};
    request.target = with_wave_size(request.target, options).value();
    request.target.is_emulated = true;
    for (const std::string& name : kernels) request.kernels.push_back({name});
    const Compilation compilation = compile(request);
    if (!compilation.code) {
      const Diagnostic& error = compilation.diagnostics.at(0);
      throw std::runtime_error(to_string(error.where) + ": " + error.message);
    }
    for (const CompiledKernel& kernel : compilation.code->kernels) {
      symbols_[kernel.resources.name] = kernel.symbol;
    }
    wave_size = request.target.wave_size;
    code = machine.load(compilation.code->binary);
  }

  // Each argument is a scalar or a struct, or a std::vector that the kernel gets a pointer to.
  template <class... Arguments>
  void run(const std::string& kernel, std::uint32_t blocks, std::uint32_t threads,
           Arguments&&... arguments) {
    run({.name = kernel, .grid = {blocks, 1, 1}, .block = {threads, 1, 1}}, arguments...);
  }

  template <class... Arguments>
  void run(Dispatch dispatch, Arguments&&... arguments) {
    for (void* buffer : buffers_) machine.unmap(static_cast<std::byte*>(buffer));
    buffers_.clear();
    buffers_.reserve(sizeof...(arguments));
    const std::vector<void*> addresses{pass(arguments)...};
    dispatch.symbol = symbols_.at(dispatch.name);
    dispatch.arguments = addresses;
    code->launch(dispatch);
  }

  std::string printed;
  int progress = 0;
  int wave_size = 0;
  Machine machine;
  std::unique_ptr<Code> code;

 private:
  template <class Element>
  void* pass(std::vector<Element>& buffer) {
    machine.map(std::as_writable_bytes(std::span(buffer)),
                "buffer " + std::to_string(buffers_.size()));
    return &buffers_.emplace_back(buffer.data());
  }
  template <class Value>
  void* pass(Value& value) {
    return const_cast<std::remove_const_t<Value>*>(&value);
  }

  std::map<std::string, std::string> symbols_;
  std::vector<void*> buffers_;
};

// A suite's parameter is the architecture. gfx950 needs ROCm 7: name that instantiation Rocm7.
class OnArch : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const CompilerInfo compiler = describe_compiler(Platform::amd);
    if (!compiler.available) GTEST_SKIP() << compiler.advice;
  }
};

inline auto four_archs() { return ::testing::Values("gfx90a", "gfx942", "gfx1100", "gfx1201"); }
inline std::string arch_name(const ::testing::TestParamInfo<std::string>& info) {
  return info.param;
}

}  // namespace kbench::emulator::testing
