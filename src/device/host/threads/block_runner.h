#pragma once

#include <array>
#include <vector>

#include "fiber.h"
#include "kbench/process/mapping.h"
#include "schedule.h"
#include "shared_memory.h"
#include "store_history.h"
#include "wave.h"

namespace kbench::cpu {

// Runs blocks on the host thread that made it, one at a time. Each GPU thread runs until it must
// wait, and each wave until all its lanes must: the further one gets ahead, the surer a missing
// barrier shows. A thread that ends hands its fiber to the next, so only waiting costs a stack.
class BlockRunner {
 public:
  BlockRunner(kbench_cpu::ThreadState& state,
              const std::vector<const kbench_cpu::KernelRecord*>& kernels, int wave_size,
              StoreHistory& stores);

  // The calling host thread's, if it has one.
  static BlockRunner* current() { return current_; }

  void begin_launch(const kbench_cpu::KernelRecord& kernel, const LaunchOrder& launch,
                    const Schedule& schedule);
  void run_block(Index block);

  // For the running GPU thread.
  kbench_cpu::BarrierVotes barrier(bool vote, kbench_cpu::Site site);
  void exchange(void* slot, const Wave::Exchange& exchange);
  void yield();
  bool admit_store(std::uintptr_t address, std::size_t bytes);

  [[nodiscard]] const kbench_cpu::ThreadState& state() const { return state_; }
  [[nodiscard]] const Mapping& stacks() const { return stacks_; }
  [[nodiscard]] const SharedMemory& shared_memory() const { return shared_; }

 private:
  struct Thread {
    Index index;
    Fiber* fiber;  // Null unless it has started and not ended.
  };
  struct Barrier {
    kbench_cpu::Site site;
    Index first_thread;
    kbench_cpu::BarrierVotes votes;
  };

  void run_wave(int number);
  bool find_next_lane();
  void enter_next_lane();
  void start_on_idle_fiber();
  void run_fresh_threads();

  static inline thread_local BlockRunner* current_ = nullptr;

  kbench_cpu::ThreadState& state_;
  int wave_size_;
  StoreHistory& stores_;
  SharedMemory shared_;
  Mapping stacks_;
  std::array<Fiber, kMaxBlockThreads> fibers_;
  std::size_t fibers_started_ = 0;
  std::vector<Fiber*> idle_fibers_;

  const kbench_cpu::KernelRecord* kernel_ = nullptr;
  void* const* arguments_ = nullptr;
  const Schedule* schedule_ = nullptr;
  int thread_count_ = 0;
  std::array<Thread, kMaxBlockThreads> threads_{};
  std::array<Wave, kMaxWaves> waves_;
  std::uint64_t block_serial_ = 0;
  std::uint64_t barriers_passed_ = 0;
  Barrier barrier_{};
  kbench_cpu::BarrierVotes last_votes_{};

  Wave* wave_ = nullptr;  // The one that is running.
  Thread* wave_threads_ = nullptr;
  int position_ = 0;  // In the order of lanes.
  int lane_ = 0;
};

}  // namespace kbench::cpu
