#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gpu_kernels.h"
#include "kernels/records.h"

namespace kbench {

using kernels::Comparison;
using kernels::Guarded;
using kernels::Integrity;
using kernels::Magnitude;

// Draws, fills, checks and compares tensors where they lie. Each call only queues its work: a
// record that it returns is valid once the device has caught up, and until many more were asked
// for.
class Instruments {
 public:
  Instruments(Device& device, const JudgeCode& code);

  // These two also fill the guard bands.
  const Integrity* draw(const Guarded& buffer, const CaseTensor& tensor, const Init& init,
                        std::uint64_t seed);
  void fill_junk(const Guarded& buffer, std::uint64_t pattern);

  // Checks the guard bands. With the seed of its draw, also takes the buffer's checksum.
  const Integrity* inspect(const Guarded& buffer, std::optional<std::uint64_t> seed);

  // Of a floating-point tensor.
  const Magnitude* measure(const TensorView& tensor);
  const Comparison* compare(const TensorView& actual, const TensorView& expected, double rtol,
                            double atol, std::uint64_t junk);

  // Waits for the device.
  double read_element(const TensorView& tensor, std::int64_t index);

  // Null on the CPU device.
  [[nodiscard]] GpuKernels* gpu() { return gpu_ ? &*gpu_ : nullptr; }
  // The grid for a pass over this many bytes.
  [[nodiscard]] std::uint32_t blocks_for(std::int64_t bytes) const;

 private:
  template <class Arguments, class Record>
  const Record* run(void (*on_host)(Arguments, Record*), const std::string& name,
                    std::int64_t bytes, const Arguments& arguments);

  Device& device_;
  std::optional<GpuKernels> gpu_;
  std::unique_ptr<Buffer> block_records_;
  std::unique_ptr<Buffer> mapped_results_;
  std::vector<Comparison> host_results_;  // Out of reach of the CPU device's candidates.
  Comparison* results_ = nullptr;         // A ring of slots, each of the largest record's size.
  std::size_t next_result_ = 0;
};

}  // namespace kbench
