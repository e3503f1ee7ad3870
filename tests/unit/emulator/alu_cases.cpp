#include "alu_cases.h"

namespace kbench::emulator::testing::alu {
namespace inputs {

constexpr std::size_t kEdges = 20;
constexpr std::size_t kSamples = 640;
constexpr std::size_t kSlots = 4;  // The flag and three sources; then the flag and the result.

std::array<u64, kEdges> edges_of(Kind kind) {
  const u64 sign = kind.sign();
  const u64 all = kind.mask();
  if (kind.fraction == 0) {
    return {0,   1,       2,        7,          16,       31,       32,
            63,  0xff,    0x8000,   sign,       sign - 1, sign + 1, sign / 2,
            all, all - 1, all - 40, 0x0c0d080b, 0x80004,  0xffffff};
  }
  const u64 normal = u64{1} << kind.fraction;
  const u64 infinity = kind.infinity();
  const u64 one = (infinity / 2) & infinity;
  std::array<u64, kEdges> edges{
      0,       1, normal - 1, normal, one - normal, one, one + normal + normal / 4, infinity - 1,
      infinity};
  for (std::size_t i = 0; i < 9; ++i) edges[9 + i] = edges[i] | sign;
  edges[18] = infinity + 1;
  edges[19] = infinity + normal / 2;
  return edges;
}

// The first two sources meet in every pair of edges. Junk lies above a narrow one.
u64 value(Kind kind, std::size_t source, std::size_t sample, std::mt19937_64& random) {
  u64 bits = random();
  if (sample < kEdges * kEdges) {
    const std::array<std::size_t, 3> choice{sample % kEdges, sample / kEdges, bits % kEdges};
    bits = edges_of(kind)[choice[source]];
  } else if (kind.fraction != 0 && sample % 2 == 0) {
    const u64 near_one = (kind.infinity() / 2 >> kind.fraction) - 4 + random() % 9;
    bits = (bits & ~kind.infinity()) | near_one << kind.fraction;
  }
  return (bits & kind.mask()) | (random() & ~kind.mask());
}

}  // namespace inputs

Cases::Cases(const std::string& arch, Unit unit)
    : arch_(arch),
      arch_bit_(std::map<std::string, int>{
          {"gfx90a", k90a},
          {"gfx942", k942},
          {"gfx950", k950},
          {"gfx1100", k1100},
          {"gfx1201",
           k1201}}.at(arch)),
      is_scalar_(unit == Unit::scalar) {}

void Cases::add_case(Case added, bool is_flagged) {
  const bool reads_flag = std::erase_if(added.sources, [](Kind kind) { return kind.width == 0; });
  if (added.text.find('%') == std::string::npos) {
    std::string operands = added.result.width == 0 ? "" : ", %0";
    if (!is_scalar_ && (is_flagged || added.result.width == 0)) operands += ", VCC";
    for (std::size_t i = 0; i < added.sources.size(); ++i)
      operands += ", %" + std::to_string(2 + i);
    if (!is_scalar_ && reads_flag) operands += ", VCC";
    added.text.insert(std::min(added.text.find(' '), added.text.size()), operands.substr(1));
  }
  cases_.push_back(std::move(added));
}

std::string Cases::source() const {
  const auto type = [](Kind kind) { return kind.width == 64 ? "U64" : "unsigned"; };
  std::string source = is_scalar_ ? R"(
    #define R "s"
    #define BEFORE "s_cmp_lg_u32 %1, 0\n"
    #define AFTER "\ns_cselect_b32 %1, 1, 0"
    #define SAMPLE blockIdx.x)"
                                  : R"(
    #define R "v"
    #define BEFORE "v_cmp_ne_u32 VCC, 0, %1\n"
    #define AFTER "\nv_cndmask_b32 %1, 0, 1, VCC"
    #define SAMPLE (blockIdx.x * 64 + threadIdx.x))";
  source += R"(
    using U64 = unsigned long long;
    #define CASE(TEXT, D, A, B, C) { \
      D result = 0x5a5a5a5a; \
      unsigned flag = in[0]; \
      asm volatile(BEFORE TEXT AFTER : "+&" R(result), "+&" R(flag) \
                   : R(A(in[1])), R(B(in[2])), R(C(in[3])) : "vcc", "scc"); \
      out[0] = flag, out[1] = result, in += 4, out += 4; }
    extern "C" __global__ void k(const U64* inputs, U64* out, int slots) {
      auto in = (const __attribute__((address_space(4))) U64*)inputs + SAMPLE * slots;
      out += SAMPLE * slots;
  )";
  for (const Case& each : cases_) {
    source += "CASE(R\"(" + each.text + ")\", " + type(each.result);
    for (std::size_t i = 0; i < 3; ++i) {
      source.append(", ").append(type(i < each.sources.size() ? each.sources[i] : Kind{}));
    }
    source += ")\n";
  }
  for (std::size_t at = 0; (at = source.find("VCC", at)) != std::string::npos;) {
    source.replace(at, 3, has(kRdna) ? "vcc_lo" : "vcc");
  }
  return source + "}";
}

void Cases::check() const {
  using namespace inputs;
  ASSERT_FALSE(cases_.empty());
  const std::size_t slots = cases_.size() * kSlots;
  std::vector<u64> in(kSamples * slots);
  std::vector<u64> out(in.size());
  std::mt19937_64 random(1);
  for (std::size_t at = 0; at < in.size(); at += kSlots) {
    const Case& each = cases_[at % slots / kSlots];
    in[at] = random() % 2;
    for (std::size_t i = 0; i < each.sources.size(); ++i) {
      in[at + 1 + i] = value(each.sources[i], i, at / slots, random);
    }
  }
  const u32 threads = is_scalar_ ? 1 : 64;
  Rig(arch_, source()).run("k", kSamples / threads, threads, in, out, static_cast<int>(slots));

  for (std::size_t number = 0; number < cases_.size(); ++number) {
    const Case& each = cases_[number];
    for (std::size_t at = number * kSlots; at < in.size(); at += slots) {
      const auto [wanted, flag] = each.expected({in[at + 1], in[at + 2], in[at + 3]}, in[at] != 0);
      if (each.result.agree(out[at + 1], wanted, each.ulps) && out[at] == u64{flag}) continue;
      ADD_FAILURE() << each.text << std::hex << " of " << in[at + 1] << ", " << in[at + 2] << ", "
                    << in[at + 3] << " and flag " << in[at] << " gave " << out[at + 1] << " and "
                    << out[at] << ", not " << wanted << " and " << flag;
      break;
    }
  }
}

}  // namespace kbench::emulator::testing::alu
