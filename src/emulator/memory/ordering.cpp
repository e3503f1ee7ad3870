#include "ordering.h"

#include <fmt/format.h>

#include "launch/launch.h"

namespace kbench::emulator {
namespace ordering {

using Kind = Stamp::Kind;

bool is_marked(const Stamp& write) {
  return write.kind == Kind::atomic || write.kind == Kind::coherent;
}

bool in_one_block(const Stamp& a, const Stamp& b) { return block_of(a.wave) == block_of(b.wave); }

// Whether a plain store may be an atomic one, for all that its machine code shows.
bool hides_atomic_stores(const Visit& visit, const Stamp& write) {
  const Chip chip = visit.wave.chip;
  return visit.is_lds || chip == Chip::gfx90a || chip == Chip::gfx11 ||
         (chip == Chip::gfx12 && in_one_block(write, visit.stamp));
}

const char* noun(const Stamp& stamp, bool wrote) {
  if (stamp.kind == Kind::atomic) return "atomic update";
  return wrote ? "write" : "read";
}

}  // namespace ordering

bool Ordering::precedes(const Stamp& earlier, const Visit& visit) const {
  const BlockOrder& block = visit.wave.block->order;
  if (!ordering::in_one_block(earlier, visit.stamp)) return earlier.time < block.seen;
  return earlier.time < std::max(block.barrier, visit.wave.order.seen);
}

// On CDNA 3 and 4 a plain write stays in its own die's cache until a fence writes that back.
bool Ordering::has_reached(const Stamp& write, const Visit& visit) const {
  if (!precedes(write, visit)) return false;
  if (ordering::in_one_block(write, visit.stamp) || ordering::is_marked(write) ||
      !has_scope_bits(visit.wave.chip)) {
    return true;
  }
  const auto found = write_backs_.find(block_of(write.wave));
  if (found == write_backs_.end()) return false;
  const std::vector<WriteBack>& all = found->second;
  for (auto one = std::ranges::lower_bound(all, write.time, {}, &WriteBack::time);
       one != all.end() && one->time < visit.wave.block->order.seen; ++one) {
    if (one->wave == write.wave || write.time < one->others_until) return true;
  }
  return false;
}

void Ordering::check_read(const Visit& visit, const Stamp& write) {
  using ordering::Kind;
  if (write.kind == Kind::silent) return;
  const bool may_be_cached =
      !ordering::in_one_block(write, visit.stamp) && !visit.wave.block->order.has_acquired;
  if (has_reached(write, visit) && !may_be_cached) return;
  if (write.kind != Kind::atomic) throw race(visit, write, true);
  suspect(visit.stamp.instruction, visit, write, true);
}

void Ordering::check_read_of_marked(const Visit& visit, const Cell& cell) {
  for (const Stamp* write : {&cell.marked, &cell.other}) {
    if (ordering::is_marked(*write) && visit.may_race_with(*write)) check_read(visit, *write);
  }
}

void Ordering::poll(const Visit& visit, Cell& cell) {
  if (cell.write.kind == ordering::Kind::arriving) throw race(visit, cell.write, true);
  if (cell.marked.time == visit.stamp.time) return;  // Another lane of this atomic.
  u64 written = cell.marked.time;
  const bool expects_store = visit.instruction.polls || visit.instruction.role == Role::loads;
  if (expects_store && ordering::hides_atomic_stores(visit, cell.write)) {
    written = std::max(written, cell.write.time);
  }
  Wave& wave = visit.wave;
  wave.order.seen = std::max(wave.order.seen, written + 1);
  if (!visit.is_lds) wave.block->order.seen = std::max(wave.block->order.seen, written + 1);
}

void Ordering::check_write(const Visit& visit, const Stamp& earlier, bool earlier_wrote) {
  using namespace ordering;
  if (is_marked(visit.stamp) && is_marked(earlier)) return;
  if (earlier_wrote ? has_reached(earlier, visit) : precedes(earlier, visit)) return;
  if (earlier_wrote || visit.stamp.kind != Kind::atomic) throw race(visit, earlier, earlier_wrote);
  suspect(earlier.instruction, visit, earlier, false);
}

void Ordering::write(const Visit& visit, Cell& cell, bool changes_value) {
  using ordering::Kind;
  const Stamp& mine = visit.stamp;
  if (mine.kind == Kind::atomic && cell.read.wave == mine.wave &&
      cell.read.time >= visit.wave.block->order.barrier) {
    guesses_.insert(cell.read.instruction);
  }
  const bool follows_load = mine.kind == Kind::arriving && cell.write.wave == ~mine.wave;
  if (!follows_load && (changes_value || cell.write.kind == Kind::arriving)) {
    for (const Stamp* earlier : {&cell.write, &cell.marked, &cell.read, &cell.other}) {
      if (!visit.may_race_with(*earlier)) continue;
      check_write(visit, *earlier, earlier == &cell.write || ordering::is_marked(*earlier));
    }
  }
  if (ordering::is_marked(mine)) {
    if (changes_value || mine.kind == Kind::coherent) replace(cell.marked, visit, cell);
  } else if (mine.kind == Kind::arriving) {
    cell.write = {UINT64_MAX, ~mine.wave, mine.instruction,
                  mine.kind};  // Its own wave must wait too.
  } else if (changes_value) {
    cell.write = mine;
  } else if (cell.write.wave != mine.wave || cell.write.time < visit.horizon) {
    cell.write = {mine.time, mine.wave, mine.instruction, Kind::silent};
  }
}

void Ordering::settle_loads(Wave& wave) {
  std::erase_if(wave.order.arriving, [&](const WaveOrder::Arrival& arrival) {
    if (arrival.load > wave.waits.retired(Counter::load)) return false;
    wave.block->shadow.visit(arrival.offset, arrival.bytes, [&](Cell& cell, u32, u32) {
      cell.write = {launch_.clock, wave.order.id, cell.write.instruction};
    });
    return true;
  });
}

void Ordering::write_back(Wave& wave) {
  BlockOrder& block = wave.block->order;
  if (block.last_plain_write == 0) return;
  std::vector<WriteBack>& all = write_backs_[block_of(wave.order.id)];
  const WriteBack now{launch_.clock, wave.order.id, std::max(block.barrier, wave.order.seen)};
  // A loop that polls with a fence adds nothing.
  if (!all.empty() && all.back().others_until > block.last_plain_write) return;
  if (wave.order.last_write_back > block.last_plain_write &&
      now.others_until <= block.last_plain_write)
    return;
  wave.order.last_write_back = now.time;
  all.push_back(now);
}

void Ordering::suspect(u32 load, const Visit& visit, const Stamp& earlier, bool earlier_wrote) {
  if (guesses_.contains(load) || suspects_.contains(load)) return;
  suspects_.emplace(load, race(visit, earlier, earlier_wrote));
}

void Ordering::finish() const {
  for (const auto& [load, fault] : suspects_) {
    if (!guesses_.contains(load)) throw Fault(fault);
  }
}

Fault Ordering::race(const Visit& visit, const Stamp& earlier, bool earlier_wrote) const {
  const Instruction& other = launch_.program.instructions()[earlier.instruction];
  const Culprit culprit{visit.wave, visit.instruction, visit.lane};
  const std::string mine =
      fmt::format("{} of {} (byte {})",
                  ordering::noun(visit.stamp, visit.instruction.role == Role::stores ||
                                                  visit.stamp.kind == ordering::Kind::arriving),
                  *visit.place, visit.offset);
  if (earlier.kind == ordering::Kind::arriving) {
    return launch_.fault(Fault::Kind::missing_wait, culprit,
                         mine + " before any s_waitcnt for the load into it", &other);
  }
  const std::string theirs =
      fmt::format("the {} by wave {}", ordering::noun(earlier, earlier_wrote),
                  earlier.wave % (1 << kWaveIdBits));
  const std::string text =
      ordering::in_one_block(earlier, visit.stamp)
          ? fmt::format("a race: the {} has no barrier between it and {}", mine, theirs)
          : fmt::format("a race: the {} has no fence and atomic between it and {} of block {}",
                        mine, theirs, launch_.block_name(block_of(earlier.wave)));
  return launch_.fault(Fault::Kind::race, culprit, text, &other);
}

}  // namespace kbench::emulator
