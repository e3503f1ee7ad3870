#include <algorithm>

#include "transfer.h"

// Addresses through a buffer's descriptor, and its range check.
namespace kbench::emulator::transfers {
namespace {

constexpr u64 kNoLimit = ~u64{0};

constexpr u32 field(u32 word, int first, int bits) { return word >> first & ((1U << bits) - 1); }

// The four scalar registers that describe a buffer.
struct Descriptor {
  Descriptor(const Wave& wave, const Operand& operand)
      : base(wave.pair(operand.index) & 0xffff'ffff'ffff),
        stride(field(wave.s[operand.index + 1], 16, 14)),
        swizzle(field(wave.s[operand.index + 1], 30, 2)),
        records(wave.s[operand.index + 2]),
        flags(wave.s[operand.index + 3]) {}

  [[nodiscard]] bool adds_lane() const { return field(flags, 23, 1) != 0; }
  [[nodiscard]] u32 format(Chip chip) const {
    return is_rdna(chip) ? field(flags, 12, 6) : field(flags, 15, 4);
  }
  // The bytes of a record that stay together when it is swizzled, or else 0.
  [[nodiscard]] u32 element(Chip chip) const {
    if (is_rdna(chip)) return swizzle == 0 ? 0 : 2 << swizzle;
    return swizzle >= 2 ? 4 : 0;
  }
  // The launch's descriptor of the private segment: the aperture's address spills into the stride.
  [[nodiscard]] bool is_private() const {
    return adds_lane() && (base | u64{stride} << 48) >> 32 == kScratchAperture >> 32;
  }

  u64 base;
  u32 stride;
  u32 swizzle;
  u32 records;
  u32 flags;
};

// An access is in range if its index is below `indices`, and it ends within `bytes` of the record.
struct Range {
  u64 indices = kNoLimit;
  u64 bytes = kNoLimit;
};

Range range_of(const Descriptor& buffer, Chip chip, bool is_indexed, u32 scalar_offset) {
  const Range raw{.bytes = buffer.records - std::min(buffer.records, scalar_offset)};
  const Range by_index{.indices = buffer.records};
  const Range by_both{buffer.records, buffer.stride};
  // A descriptor with no format is unbound, even for an instruction that needs none.
  if (buffer.format(chip) == 0 && !buffer.adds_lane()) return {.indices = 0};
  if (!is_rdna(chip)) {
    if (buffer.adds_lane() && !is_indexed) return {};
    return is_indexed && buffer.stride != 0 ? by_index : raw;
  }
  switch (field(buffer.flags, 28, 2)) {  // OOB_SELECT
    case 0:
      return by_both;
    case 1:
      return by_index;
    case 2:
      return buffer.records == 0 ? by_index : Range{};
    default:
      return buffer.swizzle != 0 && buffer.stride != 0 ? by_both : raw;
  }
}

Lanes sum_of(const Wave& wave, const Operand& operand, u32 constant) {
  Lanes values{};
  if (operand.is_vector()) values = wave.v[operand.index];
  for (u32& value : values) value += constant;
  return values;
}

}  // namespace

void locate_in_buffer(const Wave& wave, const Transfer& transfer, Pieces& pieces) {
  const Descriptor buffer(wave, transfer.base);
  const u32 bytes = transfer.shape.bytes;
  const auto scalar_offset = static_cast<u32>(wave.scalar(transfer.scalar_offset, Number::u32));
  const Lanes offsets = sum_of(wave, transfer.address, static_cast<u32>(transfer.offset));
  if (buffer.is_private()) {
    // Scalar offsets count the bytes of all the lanes.
    const u32 frame = (static_cast<u32>(buffer.base) + scalar_offset) / wave.size;
    Access& piece = pieces.add(Space::scratch, wave.exec(), bytes);
    for (int lane = 0; lane < kMostLanes; ++lane) piece.addresses[lane] = frame + offsets[lane];
    return;
  }

  Lanes indices = sum_of(wave, transfer.index, 0);
  u64 stride = buffer.stride;
  if (buffer.adds_lane()) {
    for (u32 lane = 0; lane < kMostLanes; ++lane) indices[lane] += lane;
    if (!is_rdna(wave.chip)) stride |= buffer.format(wave.chip) << 14;
  }
  const Range range = range_of(buffer, wave.chip, transfer.index.is_vector(), scalar_offset);
  const auto lanes_with = [&](u64 length) {
    u64 lanes = 0;
    for (int lane = 0; lane < wave.size; ++lane) {
      lanes |= u64{indices[lane] < range.indices && offsets[lane] + length <= range.bytes} << lane;
    }
    return lanes & wave.exec();
  };

  const u64 element = buffer.element(wave.chip);
  const u64 group = 8U << field(buffer.flags, 21, 2);  // Of records whose elements alternate.
  const auto place = [&](u64 index, u64 offset) {
    if (element == 0) return index * stride + offset;
    return (index / group * stride + offset / element * element) * group + index % group * element +
           offset % element;
  };

  // Each dword is checked and swizzled alone, but an atomic is all or nothing.
  const u64 whole = lanes_with(bytes);
  const bool splits = bytes > 4 && transfer.shape.action != Action::update &&
                      (element != 0 || (whole != wave.exec() && whole != lanes_with(4)));
  const u32 step = splits ? 4 : bytes;
  for (u64 first = 0; first < bytes; first += step) {
    Access& piece = pieces.add(Space::global, splits ? lanes_with(first + 4) : whole, step);
    for (int lane = 0; lane < wave.size; ++lane) {
      piece.addresses[lane] =
          buffer.base + scalar_offset + place(indices[lane], offsets[lane] + first);
    }
  }
}

Extent scalar_extent(const Wave& wave, const Operand& descriptor) {
  const Descriptor buffer(wave, descriptor);
  return {buffer.base, u64{buffer.records} * std::max(buffer.stride, 1U)};
}

}  // namespace kbench::emulator::transfers
