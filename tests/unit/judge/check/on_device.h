#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <vector>

#include "instruments.h"
#include "kbench/device/cpu_device.h"
#include "kbench/device/gpu_device.h"

namespace kbench {

// The judge's instruments: as the CPU device has them, in a GPU's form but executed by the CPU
// device, and on a GPU if there is one.
class InstrumentsOn : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() != "gpu") device = open_cpu_device(GetParam() == "emulated32" ? 32 : 64);
    for (const Platform vendor : {Platform::amd, Platform::nvidia}) {
      if (device || !has_gpu_driver(vendor)) continue;
      const GpuSurvey survey = survey_gpus(vendor);
      if (!survey.devices.empty()) device = open_gpu_device(survey.devices.front());
    }
    if (!device) GTEST_SKIP() << "no GPU";
    const auto compile =
        GetParam() == "cpu" ? JudgeCode::compile_for : JudgeCode::compile_as_device_code;
    instruments.emplace(*device, compile(device->info().target));
  }

  Guarded allocate(std::size_t bytes) {
    const Buffer::Extent extent = buffers.emplace_back(device->allocate(bytes, "test"))->extent();
    return {reinterpret_cast<unsigned char*>(extent.data), static_cast<std::int64_t>(bytes),
            static_cast<std::int64_t>(extent.guard_before),
            static_cast<std::int64_t>(extent.guard_after), 0x0123456789abcdef};
  }

  void write(void* to, const void* from, std::size_t bytes) {
    const std::unique_ptr<Buffer> staging = device->allocate_mapped(bytes);
    std::memcpy(staging->extent().data, from, bytes);
    device->copy(to, staging->extent().data, bytes);
    device->synchronize();
  }

  template <class Record>
  Record settled(const Record* pending) {
    device->synchronize();
    return *pending;
  }

  std::unique_ptr<Device> device;
  std::optional<Instruments> instruments;
  std::vector<std::unique_ptr<Buffer>> buffers;
};

}  // namespace kbench
