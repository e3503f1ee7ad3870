#pragma once

#include <array>
#include <bit>
#include <span>
#include <string>
#include <vector>

#include "code/table.h"
#include "memory/access.h"

// What the instructions of every kind of memory share. They differ in their operands and in how
// those make addresses; what they then do with the data is here.
namespace kbench::emulator::transfers {

using Space = Access::Space;
using Part = Operand::Part;

enum class Action : u8 { load, store, update, load_to_lds, load_transposed, count_lanes };

enum class Addressing : u8 {
  plain,
  by_lane,    // addtid: four bytes for each lane, and no vector register.
  pair,       // Two offsets, in elements.
  pair_by_64  // Two offsets, in 64 elements.
};

// A row's `detail`.
struct Shape {
  Action action = Action::load;
  u8 bytes = 4;
  bool is_signed = false;
  Part half = Part::whole;  // For d16 and d16_hi.
  Addressing addressing = Addressing::plain;
  u8 element_bits = 0;  // Of a transposing load.
  u8 atomic = 0;        // Its place in atomics().
  Space space = Space::global;

  static Shape of(const Instruction& instruction) {
    return std::bit_cast<Shape>(instruction.detail);
  }
  [[nodiscard]] Meaning with(Prepare prepare) const {
    return {.prepare = prepare, .detail = std::bit_cast<i64>(*this)};
  }
  [[nodiscard]] bool is_pair() const { return addressing >= Addressing::pair; }
};

constexpr int registers_for(u32 bytes) { return static_cast<int>(bytes + 3) / 4; }

using Combine = decltype(Update::combine);

struct Atomic {
  std::vector<std::string> names;  // What follows global_atomic_ or ds_, on any generation.
  u8 bytes;
  Combine combine;
  bool has_other = false;
};
const std::vector<Atomic>& atomics();
// The place of the one whose first name that is.
u8 atomic_named(std::string_view name);
u64 add_f32_without_denormals(u64 old, u64 data, u64 other);

// The accesses of one instruction, whose data lie in successive registers. An active lane that a
// piece leaves out is beyond a buffer's range.
class Pieces {
 public:
  Access& add(Space space, u64 lanes, u32 bytes) {
    Access& access = accesses_.at(count_++);
    access.space = space;
    access.lanes = lanes;
    access.bytes = bytes;
    return access;
  }
  [[nodiscard]] std::span<Access> all() { return {accesses_.data(), count_}; }

 private:
  std::array<Access, 4> accesses_;
  std::size_t count_ = 0;
};

struct Transfer;
using Locate = void (*)(const Wave&, const Transfer&, Pieces&);
// base + address + offset.
void locate_linearly(const Wave& wave, const Transfer& transfer, Pieces& pieces);
void locate_in_buffer(const Wave& wave, const Transfer& transfer, Pieces& pieces);

// An instruction's `details`. Operands that it lacks are `none`.
struct Transfer {
  Shape shape;
  Locate locate = locate_linearly;
  Operand result = {}, data = {};
  Operand other = {};    // An atomic's second operand, or the second of a pair.
  Operand address = {};  // For each lane.
  Operand index = {};    // For each lane, in a buffer.
  Operand base = {};     // Scalar: an address, or a buffer's descriptor.
  Operand scalar_offset = {};
  i64 offset = 0;
  i64 second_offset = 0;
  Combine combine = nullptr;
};

// Takes an instruction's operands in turn. Throws Unsupported for one of another kind.
class OperandReader {
 public:
  explicit OperandReader(const Instruction& instruction) : instruction_(instruction) {}

  Operand vector() { return take(next().is_vector()); }
  Operand vector_or_off() { return take(next().is_vector() || next().is_none()); }
  Operand scalar() { return take(next().is_scalar()); }
  Operand uniform() { return take(!next().is_vector()); }
  void expect_end() const;

 private:
  [[nodiscard]] const Operand& next() const;
  Operand take(bool is_expected);

  const Instruction& instruction_;
  std::size_t taken_ = 0;
};

// Reads the bits that steer caches, and sets the scope. Says whether they ask an atomic to return.
bool read_cache_policy(Instruction& instruction, Syntax& syntax, Chip chip, Action action);
// `offset:`, or another such modifier, which is 0 if it is absent.
i64 read_offset(Syntax& syntax, std::string_view name = "offset");
// For an atomic whose result replaces its data: lists the two apart, so that waits for each count.
void return_in_data(Instruction& instruction, u32 bytes);
Role role_of(Action action);

// The last step of a vector instruction's `prepare`: sets all but its counter and scope.
void finish(Instruction& instruction, const Transfer& transfer);

// Fills registers from `into` on in the active lanes, with zeros where a buffer's range ends.
void gather(Wave& wave, const Instruction& instruction, u64 lanes, Lanes* into);
void load_transposed(Wave& wave, const Instruction& instruction);

// The 1 or 2 bytes of a signed load.
inline u32 sign_extended(u32 value, u32 bytes) {
  const u32 sign = bytes == 1 ? 0x80 : 0x8000;
  return (value ^ sign) - sign;
}

// The bytes that a scalar instruction may reach through a buffer's descriptor.
struct Extent {
  u64 base;
  u64 bytes;
};
Extent scalar_extent(const Wave& wave, const Operand& descriptor);

void add_scalar_memory(Table& table);

}  // namespace kbench::emulator::transfers
