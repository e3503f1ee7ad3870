#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <vector>

#include "check/tensor_ops.h"
#include "kbench/device/cpu_device.h"
#include "kbench/device/gpu_device.h"
#include "support/some_gpu.h"

namespace kbench {

// The machine's, or else an emulated gfx942. Null if there is neither.
inline std::unique_ptr<Device> open_any_gpu() {
  std::optional<test::EmulatedGpus> emulated;
  if (!test::has_real_gpu()) emulated.emplace();
  for (const Platform vendor : {Platform::amd, Platform::nvidia}) {
    if (!emulated && !has_gpu_driver(vendor)) continue;
    const GpuSurvey survey = survey_gpus(vendor);
    if (!survey.devices.empty()) return open_gpu_device(survey.devices.front());
  }
  return nullptr;
}

// The judge's operations on tensors: as the CPU device has them, in a GPU's form but executed by
// the CPU device, and on a GPU if there is one.
class TensorOpsOn : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    device = GetParam() == "gpu" ? open_any_gpu()
                                 : open_cpu_device(GetParam() == "emulated32" ? 32 : 64);
    if (!device) GTEST_SKIP() << "no GPU";
    ops.emplace(*device, GetParam() == "cpu"
                             ? JudgeCode::compile_for(device->info())
                             : JudgeCode::compile_as_device_code(device->info().target));
  }

  Guarded allocate(std::size_t bytes) {
    const Buffer::Extent extent = buffers.emplace_back(device->allocate(bytes, "test"))->extent();
    return {reinterpret_cast<unsigned char*>(extent.data), static_cast<std::int64_t>(bytes),
            static_cast<std::int64_t>(extent.guard_before),
            static_cast<std::int64_t>(extent.guard_after), 0x0123456789abcdef};
  }

  void write(void* to, const void* from, std::size_t bytes) { device->write(to, from, bytes); }

  template <class T>
  TensorView tensor(DType type, const std::vector<T>& values) {
    void* data = allocate(values.size() * sizeof(T)).data;
    write(data, values.data(), values.size() * sizeof(T));
    return {data, type, {std::ssize(values)}};
  }

  template <class Record>
  Record settled(const Record* pending) {
    device->synchronize();
    return *pending;
  }

  std::unique_ptr<Device> device;
  std::optional<TensorOps> ops;
  std::vector<std::unique_ptr<Buffer>> buffers;
};

}  // namespace kbench
