#include "dpp.h"

#include "lanes.h"

namespace kbench::emulator {
namespace dpp {

constexpr int kNoLane = -1;
constexpr int kRow = 16;

// A control with one number: which lane each lane of a group reads, counted from the group's first.
struct Control {
  std::string_view name;
  int group;
  int (*source)(int lane, int n);
};

constexpr auto kControls = std::to_array<Control>({
    {"row_shl", kRow, [](int lane, int n) { return lane + n; }},
    {"row_shr", kRow, [](int lane, int n) { return lane - n; }},
    {"row_ror", kRow, [](int lane, int n) { return (lane - n) & (kRow - 1); }},
    {"row_share", kRow, [](int, int n) { return n; }},
    {"row_newbcast", kRow, [](int, int n) { return n; }},
    {"row_xmask", kRow, [](int lane, int n) { return lane ^ n; }},
    {"wave_shl", kMostLanes, [](int lane, int n) { return lane + n; }},
    {"wave_shr", kMostLanes, [](int lane, int n) { return lane - n; }},
    {"wave_rol", kMostLanes, [](int lane, int n) { return (lane + n) & (kMostLanes - 1); }},
    {"wave_ror", kMostLanes, [](int lane, int n) { return (lane - n) & (kMostLanes - 1); }},
    // The last lane of the 16, or the 32, that come before.
    {"row_bcast", kMostLanes, [](int lane, int n) { return (lane & ~n) - 1; }},
});

template <class Source>
Dpp within_groups(int group, const Isa& isa, Source source) {
  Dpp dpp;
  for (int lane = 0; lane < kMostLanes; ++lane) {
    const int first = lane - lane % group;
    const int offset = source(lane - first);
    const bool exists = offset >= 0 && offset < group && first + offset < isa.wave_size;
    dpp.from[lane] = static_cast<i8>(exists ? first + offset : kNoLane);
  }
  return dpp;
}

std::optional<Dpp> read_list(Syntax& syntax, const Isa& isa, std::string_view name, int group) {
  const std::vector<int> sources = syntax.list(name);
  if (sources.empty()) return std::nullopt;
  if (std::ssize(sources) != group) throw Unsupported(std::string(name));
  return within_groups(group, isa, [&](int lane) { return sources[lane]; });
}

std::optional<Dpp> read_control(Syntax& syntax, const Isa& isa) {
  if (auto dpp = read_list(syntax, isa, "quad_perm", 4)) return dpp;
  if (auto dpp = read_list(syntax, isa, "dpp8", 8)) {
    dpp->reads_zero = true;  // It has no bound_ctrl, and writes every active lane.
    return dpp;
  }
  const auto mirror = [&](int group) {
    return within_groups(group, isa, [=](int lane) { return group - 1 - lane; });
  };
  if (syntax.flag("row_mirror")) return mirror(kRow);
  if (syntax.flag("row_half_mirror")) return mirror(kRow / 2);
  for (const Control& control : kControls) {
    const auto n = syntax.number(control.name);
    if (!n) continue;
    if (*n < 0 || *n >= control.group) throw Unsupported(std::string(control.name));
    return within_groups(control.group, isa,
                         [&](int lane) { return control.source(lane, static_cast<int>(*n)); });
  }
  return std::nullopt;
}

}  // namespace dpp

std::optional<Dpp> read_dpp(Syntax& syntax, const Isa& isa) {
  if (!syntax.has_modifiers()) return std::nullopt;
  std::optional<Dpp> result = dpp::read_control(syntax, isa);
  if (!result) return result;
  const i64 rows = syntax.number("row_mask").value_or(0xf);
  const i64 banks = syntax.number("bank_mask").value_or(0xf);
  result->enabled = 0;
  for (int lane = 0; lane < kMostLanes; ++lane) {
    result->enabled |= static_cast<u64>(rows >> (lane / dpp::kRow) & banks >> (lane / 4 % 4) & 1)
                       << lane;
  }
  // The assembler takes bound_ctrl:0 and bound_ctrl:1 for the same bit.
  if (syntax.number("bound_ctrl")) result->reads_zero = true;
  result->reads_inactive = syntax.number("fi").value_or(0) != 0;
  return result;
}

}  // namespace kbench::emulator
