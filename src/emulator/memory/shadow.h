#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "wave/lanes.h"

namespace kbench::emulator {

// One access to a place.
struct Stamp {
  enum class Kind : u8 {
    plain,
    silent,    // A write of the value that was there.
    coherent,  // A write that goes through the caches, as a volatile or atomic store does.
    atomic,
    arriving,  // A load into LDS that its wave has not waited for.
  };

  u64 time = 0;  // 0 if there was none.
  u32 wave = 0;
  u32 instruction : 24 = 0;
  Kind kind : 8 = Kind::plain;
};

// Two readers are enough to find any race that only barriers could have prevented.
struct Cell {
  Stamp write;
  Stamp marked;  // The last write that was atomic or coherent. Those never race with each other.
  Stamp read;
  Stamp other;  // A read or a marked write, by another wave than the last of its kind.
};

// The last accesses to each place in a buffer or in LDS. A page's cells are as wide as every access
// to it so far allows.
class Shadow {
 public:
  static constexpr u64 kPageBytes = 4096;

  void resize(u64 bytes) { pages_.resize((bytes + kPageBytes - 1) / kPageBytes); }
  [[nodiscard]] u64 cells() const { return cells_; }

  // Calls visit(cell, its distance from `offset`, its width) for each cell of those bytes.
  template <class Visit>
  void visit(u64 offset, u32 bytes, Visit visit) {
    for (u32 done = 0; done < bytes;) {
      const u64 at = offset + done;
      Page& page = pages_[at / kPageBytes];
      const u64 start = at % kPageBytes;
      const auto length = static_cast<u32>(std::min<u64>(bytes - done, kPageBytes - start));
      const int widest = std::countr_zero(start | length | kWidestCell);
      if (widest < page.shift) refine(page, widest);
      const u32 width = 1U << page.shift;
      Cell* cell = &page.cells[start >> page.shift];
      for (const u32 end = done + length; done < end; done += width) visit(*cell++, done, width);
    }
  }

 private:
  static constexpr u64 kWidestCell = 16;

  struct Page {
    int shift = std::countr_zero(kPageBytes);
    std::vector<Cell> cells;
  };

  [[gnu::noinline]] void refine(Page& page, int shift) {
    std::vector<Cell> finer(kPageBytes >> shift);
    for (std::size_t i = 0; i < finer.size() && !page.cells.empty(); ++i) {
      finer[i] = page.cells[i >> (page.shift - shift)];
    }
    cells_ += finer.size() - page.cells.size();
    page = {shift, std::move(finer)};
  }

  std::vector<Page> pages_;
  u64 cells_ = 0;
};

}  // namespace kbench::emulator
