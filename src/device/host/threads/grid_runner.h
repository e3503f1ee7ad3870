#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "block_runner.h"

namespace kbench::cpu {

// How many host threads run a grid.
int host_thread_count();

// Loads a code object and spreads each launch's blocks over host threads. Once it is built, it
// neither allocates nor starts threads. It lasts until its process ends.
class GridRunner {
 public:
  GridRunner(const CodeObject& code, int wave_size);

  [[nodiscard]] void* library() const { return library_; }
  void run(const LaunchOrder& launch);

 private:
  BlockRunner& make_block_runner();
  [[noreturn]] void help();
  void run_blocks(BlockRunner& runner);

  int wave_size_;
  void* library_;
  std::vector<const kbench_cpu::KernelRecord*> kernels_;
  BlockRunner* own_runner_ = nullptr;
  std::vector<std::thread> helpers_;

  const LaunchOrder* launch_ = nullptr;
  Schedule schedule_;
  StoreHistory stores_;
  std::atomic<std::uint64_t> next_block_ = 0;

  std::mutex mutex_;
  std::condition_variable work_offered_;
  std::condition_variable work_done_;
  std::size_t wanted_ = 0;  // Helpers that may still join this launch.
  std::size_t busy_ = 0;
};

}  // namespace kbench::cpu
