#include "grid_runner.h"

#include <dlfcn.h>
#include <sched.h>

#include <algorithm>
#include <memory>

#include "kbench/core/file_descriptor.h"

namespace kbench::cpu {
namespace {

void* load_library(const std::string& binary) {
  const FileDescriptor file(memfd_create("kbench-kernel", MFD_CLOEXEC));
  if (write(file.get(), binary.data(), binary.size()) != static_cast<ssize_t>(binary.size())) {
    throw_system_error("hold a kernel's code in memory");
  }
  const std::string path = "/proc/self/fd/" + std::to_string(file.get());
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw MachineError(std::string("cannot load a kernel: ") + dlerror());
  return library;
}

template <class T>
T* find_in_library(void* library, const std::string& symbol) {
  void* address = dlsym(library, symbol.c_str());
  if (address == nullptr) throw MachineError("a kernel's code lacks the symbol " + symbol);
  return static_cast<T*>(address);
}

bool filter_store(const void* address, std::size_t bytes) {
  return BlockRunner::current()->admit_store(address_of(address), bytes);
}

}  // namespace

int host_thread_count() {
  // Each may need two mappings for each of 1,024 stacks, and Linux allows a process 65,530.
  constexpr int kMost = 16;
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) != 0) return kMost;
  return std::clamp(CPU_COUNT(&cpus), 1, kMost);
}

GridRunner::GridRunner(const CodeObject& code, int wave_size)
    : wave_size_(wave_size), library_(load_library(code.binary)) {
  for (const CompiledKernel& kernel : code.kernels) {
    kernels_.push_back(find_in_library<kbench_cpu::KernelRecord>(library_, kernel.symbol));
  }
  own_runner_ = &make_block_runner();

  std::unique_lock lock(mutex_);
  busy_ = host_thread_count() - 1;
  while (helpers_.size() < busy_) {
    try {
      helpers_.emplace_back([this] { help(); });
    } catch (const std::system_error&) {
      busy_ = helpers_.size();  // Fewer threads will do.
    }
  }
  work_done_.wait(lock, [this] { return busy_ == 0; });
}

BlockRunner& GridRunner::make_block_runner() {
  thread_local std::unique_ptr<BlockRunner> runner;
  try {
    install_signal_stack();
    // For a thread-local symbol, dlsym gives the calling thread's copy.
    auto* state = find_in_library<kbench_cpu::ThreadState>(library_, kbench_cpu::kStateSymbol);
    runner = std::make_unique<BlockRunner>(*state, kernels_, wave_size_, stores_);
  } catch (const std::exception& error) {
    die({FaultReport::Kind::machine}, "%s", error.what());
  }
  return *runner;
}

void GridRunner::help() {
  BlockRunner& runner = make_block_runner();
  for (;;) {
    {
      std::unique_lock lock(mutex_);
      if (--busy_ == 0) work_done_.notify_one();
      work_offered_.wait(lock, [this] { return wanted_ > 0; });
      --wanted_;
      ++busy_;
    }
    run_blocks(runner);
  }
}

void GridRunner::run(const LaunchOrder& launch) {
  launch_ = &launch;
  schedule_ = Schedule(launch, kernels_[launch.kernel]->may_wait != 0, wave_size_);
  next_block_ = 0;
  stores_.begin_launch();
  *kernels_[launch.kernel]->store_filter = schedule_.loses_updates() ? filter_store : nullptr;
  std::unique_lock lock(mutex_);
  wanted_ = std::min<std::uint64_t>(helpers_.size(), schedule_.block_count() - 1);
  for (std::size_t i = 0; i < wanted_; ++i) work_offered_.notify_one();
  lock.unlock();

  run_blocks(*own_runner_);

  lock.lock();
  wanted_ = 0;
  work_done_.wait(lock, [this] { return busy_ == 0; });
}

void GridRunner::run_blocks(BlockRunner& runner) {
  runner.begin_launch(*kernels_[launch_->kernel], *launch_, schedule_);
  const std::uint64_t blocks = schedule_.block_count();
  const std::uint64_t batch = std::clamp<std::uint64_t>(blocks / 256, 1, 64);
  for (std::uint64_t first = 0; (first = next_block_.fetch_add(batch)) < blocks;) {
    const std::uint64_t end = std::min(first + batch, blocks);
    for (std::uint64_t i = first; i < end; ++i) runner.run_block(schedule_.block(i));
  }
}

}  // namespace kbench::cpu
