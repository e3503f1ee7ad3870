#include "block_runner.h"

#include <algorithm>
#include <cstring>

#include "runtime_calls.h"

namespace kbench::cpu {
namespace {

constexpr std::size_t kStackBytes = std::size_t{512} << 10;
constexpr std::size_t kStackGapBytes = std::size_t{64} << 10;
constexpr std::size_t kStackStride = kStackBytes + kStackGapBytes;

}  // namespace

BlockRunner::BlockRunner(kbench_cpu::ThreadState& state,
                         const std::vector<const kbench_cpu::KernelRecord*>& kernels, int wave_size,
                         StoreHistory& stores)
    : state_(state),
      wave_size_(wave_size),
      stores_(stores),
      shared_(reinterpret_cast<std::byte*>(&state), kernels),
      stacks_(kMaxBlockThreads * kStackStride + kStackGapBytes, PROT_NONE, MAP_PRIVATE) {
  idle_fibers_.reserve(kMaxBlockThreads);
  current_ = this;
}

void BlockRunner::begin_launch(const kbench_cpu::KernelRecord& kernel, const LaunchOrder& launch,
                               const Schedule& schedule) {
  kernel_ = &kernel;
  arguments_ = launch.arguments.data();
  schedule_ = &schedule;
  std::memset(&state_, 0, kernel.state_bytes);
  state_.block_size = launch.block;
  state_.grid_size = launch.grid;
  state_.dynamic_shared = shared_.begin_launch(kernel, launch.shared_bytes, schedule.junk());
  state_.runtime = &runtime_calls();

  thread_count_ = 0;
  for (unsigned z = 0; z < launch.block.z; ++z) {
    for (unsigned y = 0; y < launch.block.y; ++y) {
      for (unsigned x = 0; x < launch.block.x; ++x) threads_[thread_count_++].index = {x, y, z};
    }
  }
}

void BlockRunner::run_block(Index block) {
  state_.block = block;
  state_.block_atomics = 0;
  if (schedule_->loses_updates()) block_serial_ = stores_.begin_block();
  shared_.fill_with_junk();
  const auto waves = std::span(waves_).first(schedule_->wave_count());
  int unplaced = thread_count_;
  for (Wave& wave : waves) {
    wave.live = wave.runnable = ~LaneMask{0} >> (kMaxLanes - std::min(unplaced, wave_size_));
    unplaced -= wave_size_;
  }

  for (;;) {
    for (int i = 0; i < schedule_->wave_count(); ++i) run_wave(schedule_->wave(i));
    if (std::any_of(waves.begin(), waves.end(), [](Wave& wave) { return wave.yielded != 0; })) {
      for (Wave& wave : waves) wave.runnable = std::exchange(wave.yielded, 0);
    } else if (barrier_.votes.threads != 0) {
      last_votes_ = std::exchange(barrier_.votes, {});
      ++barriers_passed_;
      for (Wave& wave : waves) wave.runnable = wave.live;
    } else {
      break;
    }
  }
  shared_.check_margins();
}

void BlockRunner::run_wave(int number) {
  wave_ = &waves_[number];
  wave_threads_ = &threads_[static_cast<std::size_t>(number) * wave_size_];
  while (wave_->runnable != 0) {
    for (position_ = 0; find_next_lane();) {
      enter_next_lane();
      if (Fiber* fiber = wave_threads_[lane_].fiber) {
        fiber->resume();
      } else {
        start_on_idle_fiber();
      }
    }
    wave_->resolve_exchanges();
  }
}

// Moves position_ on to the next runnable lane, if there is one.
inline bool BlockRunner::find_next_lane() {
  if (wave_->runnable == 0) return false;
  while ((wave_->runnable & lane_bit(schedule_->lane(position_))) == 0) ++position_;
  return true;
}

inline void BlockRunner::enter_next_lane() {
  lane_ = schedule_->lane(position_++);
  wave_->runnable &= ~lane_bit(lane_);
  state_.thread = wave_threads_[lane_].index;
  state_.lane = lane_;
}

void BlockRunner::start_on_idle_fiber() {
  Fiber*& fiber = wave_threads_[lane_].fiber;
  if (!idle_fibers_.empty()) {
    fiber = idle_fibers_.back();
    idle_fibers_.pop_back();
    fiber->resume();
    return;
  }
  const std::size_t number = fibers_started_++;
  std::byte* stack = stacks_.data() + number * kStackStride + kStackGapBytes;
  protect(stack, kStackBytes, PROT_READ | PROT_WRITE);
  // Staggered, or the tops of all stacks would compete for the same few cache sets.
  const std::size_t stagger = number * 5 % 64 * 64;
  fiber = &fibers_[number];
  fiber->start({stack, kStackBytes - stagger}, [] { current_->run_fresh_threads(); });
}

// The body of every fiber.
void BlockRunner::run_fresh_threads() {
  Fiber* const fiber = wave_threads_[lane_].fiber;
  for (;;) {
    state_.atomics_since_yield = 0;
    kernel_->entry(arguments_);
    wave_->live &= ~lane_bit(lane_);
    wave_threads_[lane_].fiber = nullptr;
    if (find_next_lane() && wave_threads_[schedule_->lane(position_)].fiber == nullptr) {
      enter_next_lane();
      wave_threads_[lane_].fiber = fiber;
    } else {
      idle_fibers_.push_back(fiber);
      fiber->suspend();
    }
  }
}

kbench_cpu::BarrierVotes BlockRunner::barrier(bool vote, kbench_cpu::Site site) {
  const kbench_cpu::Site& first = barrier_.site;
  if (barrier_.votes.threads++ == 0) {
    barrier_.site = site;
    barrier_.first_thread = state_.thread;
  } else if (site.line != first.line ||
             (site.file != first.file && std::strcmp(site.file, first.file) != 0)) {
    const Index other = barrier_.first_thread;
    die({FaultReport::Kind::divergent_barrier},
        "waits at the barrier at %s:%d, while thread (%u, %u, %u) waits at the one at %s:%d",
        site.file, site.line, other.x, other.y, other.z, first.file, first.line);
  }
  barrier_.votes.yes += vote ? 1 : 0;
  wave_threads_[lane_].fiber->suspend();
  return last_votes_;
}

void BlockRunner::exchange(void* slot, const Wave::Exchange& exchange) {
  wave_->wait(lane_, slot, exchange);
  wave_threads_[lane_].fiber->suspend();
}

void BlockRunner::yield() {
  wave_->yielded |= lane_bit(lane_);
  state_.atomics_since_yield = 0;
  wave_threads_[lane_].fiber->suspend();
}

bool BlockRunner::admit_store(std::uintptr_t address, std::size_t bytes) {
  // Threads take turns in the stacks and the state, which are private all the same.
  if (stacks_.holds(address) || address - address_of(&state_) < kernel_->state_bytes) return true;
  return stores_.admit({.address = address,
                        .bytes = bytes,
                        .is_shared = shared_.holds(address),
                        .block = block_serial_,
                        .wave = static_cast<int>(wave_ - waves_.data()),
                        .lane = lane_,
                        .barriers = barriers_passed_,
                        .wave_exchanges = wave_->exchanges_done,
                        .block_atomics = state_.block_atomics});
}

}  // namespace kbench::cpu
