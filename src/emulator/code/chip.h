#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kbench::emulator {

// The instruction sets that differ here, oldest of each line first.
enum class Chip : std::uint8_t { gfx90a, gfx942, gfx950, gfx11, gfx12 };

constexpr bool is_rdna(Chip chip) { return chip >= Chip::gfx11; }
// CDNA 3 and 4 mark a memory access with its scope, and need a write-back to release data.
constexpr bool has_scope_bits(Chip chip) { return chip == Chip::gfx942 || chip == Chip::gfx950; }

constexpr std::optional<Chip> chip_of(std::string_view arch) {
  arch = arch.substr(0, arch.find(':'));
  if (arch == "gfx90a") return Chip::gfx90a;
  if (arch == "gfx942") return Chip::gfx942;
  if (arch == "gfx950") return Chip::gfx950;
  if (arch.starts_with("gfx110") || arch.starts_with("gfx115")) return Chip::gfx11;
  if (arch.starts_with("gfx120")) return Chip::gfx12;
  return std::nullopt;
}

}  // namespace kbench::emulator
