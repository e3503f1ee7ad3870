#include "schedule.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <span>

namespace kbench::cpu {
namespace {

enum class Order { forward, reverse, shuffled };

void arrange(std::span<std::uint8_t> items, Order order, std::mt19937_64& random) {
  std::iota(items.begin(), items.end(), std::uint8_t{0});
  if (order == Order::reverse) std::reverse(items.begin(), items.end());
  if (order == Order::shuffled) std::shuffle(items.begin(), items.end(), random);
}

}  // namespace

Schedule::Schedule(const LaunchOrder& launch, bool may_wait, int wave_size)
    : grid_(launch.grid), blocks_(std::uint64_t{grid_.x} * grid_.y * grid_.z) {
  constexpr Order kFirstOrders[] = {Order::forward, Order::reverse, Order::reverse, Order::forward};
  const auto sample = static_cast<unsigned>(launch.sample.number);
  const Order order = sample < std::size(kFirstOrders) ? kFirstOrders[sample] : Order::shuffled;
  std::mt19937_64 random(launch.sample.seed + sample);

  const auto threads = static_cast<int>(launch.block.x * launch.block.y * launch.block.z);
  wave_count_ = (threads + wave_size - 1) / wave_size;
  arrange(std::span(waves_).first(wave_count_), order, random);
  arrange(std::span(lanes_).first(wave_size), sample < 2 ? order : Order::shuffled, random);
  junk_ = sample % 2 == 0 ? std::byte{0xff} : std::byte{0x7b};
  loses_updates_ = sample % 6 == 4;

  // GPUs start blocks in ascending order, and a block that waits for an earlier one relies on it.
  if (may_wait) return;
  blocks_descend_ = sample % 2 == 1;
  if (sample >= 2) first_block_ = random() % blocks_;
}

Index Schedule::block(std::uint64_t position) const {
  std::uint64_t number = (first_block_ + position) % blocks_;
  if (blocks_descend_) number = blocks_ - 1 - number;
  const std::uint64_t row = number / grid_.x;
  return {static_cast<unsigned>(number % grid_.x), static_cast<unsigned>(row % grid_.y),
          static_cast<unsigned>(row / grid_.y)};
}

}  // namespace kbench::cpu
