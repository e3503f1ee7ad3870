#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bench.h"

namespace kbench {

// A case's buffers on the device, numbered as a CasePlan numbers them.
class Workspace {
 public:
  // Throws OutOfMemory.
  Workspace(Bench& bench, const Problem& problem, std::span<const Scratch> scratch);

  // Draws every input afresh. The values depend only on the seed, task, case and sample.
  void draw_inputs(int sample, std::span<const Init> inits);
  // One input, as another sample would have it.
  void draw_input(std::size_t input, int sample, const Init& init);
  // Puts the last draws back, after a reference that works in place.
  void restore_inputs();

  // Outputs and scratch.
  void fill_junk(int sample);
  void clear_writable();
  void fill_output(std::size_t output, double value);

  // Queues a check of the inputs' checksums and of every guard band.
  void inspect();
  // Once the device has caught up, throws KernelFault for what that check found.
  void require_intact() const;

  [[nodiscard]] std::span<const TensorView> inputs() const { return inputs_; }
  [[nodiscard]] std::span<const TensorView> outputs() const { return outputs_; }
  [[nodiscard]] Buffer::Extent extent(std::size_t buffer) const;
  [[nodiscard]] std::uint64_t sample_seed(int sample) const;

 private:
  struct Slot {
    std::string name;
    std::string role;  // "input", "output" or "scratch buffer".
    DType dtype;
    std::unique_ptr<Buffer> buffer;
    int sample = 0;
    Init init;
    const Integrity* drawn = nullptr;
    const Integrity* found = nullptr;
  };

  void* add(const std::string& role, const std::string& name, DType dtype, std::size_t bytes);
  [[nodiscard]] Guarded guarded(std::size_t buffer) const;
  [[nodiscard]] std::uint64_t input_seed(std::size_t input) const;

  Bench& bench_;
  const Case& case_;
  std::uint64_t seed_;
  std::vector<Slot> slots_;
  std::vector<TensorView> inputs_;
  std::vector<TensorView> outputs_;
};

}  // namespace kbench
