#pragma once

#include <gmock/gmock.h>

#include "check/on_device.h"

namespace kbench {

// Judges hand-made plans for y = x * w + 1, where each tensor has 64 floats.
class Replays : public testing::TestWithParam<std::string> {
 protected:
  enum BufferNumber : std::size_t { kX, kW, kY, kScratch, kOtherScratch };
  enum KernelNumber : std::size_t {
    kMultiply,
    kAdd,
    kNothing,
    kByStruct,
    kByTable,
    kThroughShared
  };
  static constexpr std::size_t kBytes = 256;

  void SetUp() override {
    device_ = GetParam() == "gpu" ? open_any_gpu() : open_cpu_device(64);
    if (!device_) GTEST_SKIP() << "no GPU";
    const DeviceInfo& info = device_->info();
    use_torch_device(info.traits.uses_host_memory ? std::nullopt : std::optional(info.index));
    judge_.emplace(*device_, JudgeCode::compile_for(device_->info()), [](Actor) {});
    load(R"(
      __global__ void multiply(float* y, const float* a, const float* b) {
        y[threadIdx.x] = a[threadIdx.x] * b[threadIdx.x];
      }
      __global__ void add(float* y, const float* a, float b) { y[threadIdx.x] = a[threadIdx.x] + b; }
      __global__ void nothing(float*) {}
      struct Job { char tag; const float* in[2]; float* out; float bias; };
      __device__ void run(const Job& job, int i) { job.out[i] = job.in[0][i] * job.in[1][i] + job.bias; }
      __global__ void by_struct(Job job) { run(job, threadIdx.x); }
      __global__ void by_table(const Job* job) { run(*job, threadIdx.x); }
      __global__ void through_shared(float* y, const float* a, int at) {
        extern __shared__ float held[];
        held[at + threadIdx.x] = a[threadIdx.x];
        __syncthreads();
        y[63 - threadIdx.x] = held[at + 63 - threadIdx.x] + 1;
      })",
         {"multiply", "add", "nothing", "by_struct", "by_table", "through_shared"});
  }
  void TearDown() override { use_torch_device(std::nullopt); }

  void load(const std::string& source, const std::vector<std::string>& kernels,
            const std::vector<std::string>& globals = {}) {
    CompileRequest request{
        .source = source, .target = device_->info().target, .has_host_half = true};
    for (const std::string& name : kernels) request.kernels.push_back({name, {"k.cu", 1}});
    for (const std::string& name : globals) request.globals.push_back({name, {"k.cu", 1}});
    const Compilation compilation = compile(request);
    if (!compilation.code)
      throw std::runtime_error(compile_failure(compilation.diagnostics).message);
    modules_.push_back(device_->load(*compilation.code));
  }

  CaseResult judge(std::vector<Scratch> scratch, Call call, std::optional<SecondCall> second = {}) {
    const Case which{.kind = CaseKind::listed,
                     .inputs = {{.name = "x", .shape = {64}}, {.name = "w", .shape = {64}}},
                     .outputs = {{.name = "y", .shape = {64}}}};
    const CasePlan plan{{}, std::move(scratch), std::move(call), std::move(second), true};
    const Candidate candidate{modules_, plan};
    return judge_->judge({"task", reference_, which, settings}, &candidate);
  }

  static std::string verdict(const CaseResult& result) {
    if (result.status == Status::passed) return result.library_only ? "library_only" : "passed";
    return std::string(to_string(result.status)) + " " + result.reason + ": " + result.message;
  }

  static Scratch allocated(std::size_t bytes = kBytes) { return {"t", DType::fp32, bytes}; }
  static Scratch from_library() { return {"r", DType::fp32, kBytes, Scratch::Origin::library}; }

  static Blob pointer(std::size_t buffer, std::int64_t offset = 0) {
    return {std::string(8, '\0'), {{0, {buffer, offset}}}};
  }
  template <class T>
  static Blob value(const T& bytes) {
    return {std::string(reinterpret_cast<const char*>(&bytes), sizeof bytes)};
  }
  static LaunchStep launch(std::size_t kernel, std::vector<Blob> arguments, std::size_t code = 0) {
    return {.code = code, .kernel = kernel, .block = {64, 1, 1}, .arguments = std::move(arguments)};
  }
  static LaunchStep multiply(std::size_t to, std::size_t a = kX, std::size_t b = kW) {
    return launch(kMultiply, {pointer(to), pointer(a), pointer(b)});
  }
  static LaunchStep add(std::size_t to, std::size_t from, float amount = 1) {
    return launch(kAdd, {pointer(to), pointer(from), value(amount)});
  }

  static TensorPlace row(std::size_t buffer) { return {{buffer}, {DType::fp32, {64}, {1}}}; }
  static LibraryStep aten_mul(std::size_t to, std::size_t a = kX, std::size_t b = kW) {
    return {
        "aten::mul",      "Tensor", R"({"args": [{"operand": 0}, {"operand": 1}], "kwargs": {}})",
        {row(a), row(b)}, {},       {row(to)},
        {"model.py", 7}};
  }
  static LibraryStep aten_add_one(std::size_t to, std::size_t from) {
    LibraryStep op{"aten::add", "Scalar", R"({"args": [{"operand": 0}, 1], "kwargs": {}})",
                   {row(from)}, {},       {row(to)}};
    if (to != from) return op;
    return {"aten::add_", op.overload, op.arguments, op.operands, {0}, {std::nullopt}};
  }

  JudgeSettings settings;

 private:
  Reference reference_{"def forward(x, w):\n  return x * w + 1\n", "reference.py"};
  std::unique_ptr<Device> device_;
  std::optional<Judge> judge_;
  std::vector<std::unique_ptr<Module>> modules_;
};

}  // namespace kbench
