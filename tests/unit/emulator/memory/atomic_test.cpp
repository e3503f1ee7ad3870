#include <cmath>

#include "memory/steps.h"

namespace kbench::emulator::testing::steps {
namespace {

// The new value, from the old one and the operands in the order of their registers.
using Rule = std::function<u64(u64 old, u64 first, u64 second)>;

struct Operation {
  std::string name;  // Of a vector memory atomic; empty if there is none.
  std::string lds;
  int bytes;
  Rule rule;
  std::vector<u64> values;  // For memory and for operands.
  bool has_second = false;
};

class Atomics : public Steps {
 protected:
  // Lanes meet in fours, and take their turns in order.
  static u32 place_of(int lane) { return 256 + lane % 16 * 8; }

  void add(const Route& route, const Operation& operation, bool returns) {
    const int bytes = operation.bytes;
    std::string name = route.is_lds ? operation.lds : operation.name;
    if (name.empty()) return;
    std::string data = registers('v', 20, operation.has_second ? 2 * bytes : bytes);
    if (route.is_lds && operation.has_second) {
      data = registers('v', 20, bytes) + ", " + registers('v', 20 + bytes / 4, bytes);
    }
    if (route.is_lds && returns) name.insert(name.rfind('_'), "_rtn");
    const std::string text = route.line(route.is_lds ? name : "atomic_" + name,
                                        returns ? registers('v', 26, bytes) : "", data);
    const auto arrange = [=, this](State& state) {
      for (int lane = 0; lane < kMostLanes; ++lane) {
        route.aim(state, lane, place_of(lane));
        for (void* place : std::array<void*, 3>{route.bytes(state) + place_of(lane),
                                                &state.v[lane][0], &state.v[lane][bytes / 4]}) {
          std::memcpy(place, &operation.values[random() % operation.values.size()], bytes);
        }
      }
    };
    step(text + (returns && !route.is_lds ? returning() : ""), arrange, [=, this](State& state) {
      const auto read = [=](const void* place) {
        return bytes == 8 ? get<u64>(place) : get<u32>(place);
      };
      for (const int lane : active(state)) {
        u8* place = route.bytes(state) + place_of(lane);
        auto& v = state.v[lane];
        const u64 old = read(place);
        const u64 next = operation.rule(old, read(&v[0]), read(&v[bytes / 4]));
        std::memcpy(place, &next, bytes);
        if (returns) std::memcpy(&v[route.prefix == "buffer_" ? kData : kResult], &old, bytes);
      }
    });
  }

  // Every route gets some, with a result and without; global and LDS get all.
  void add(const Operation& operation) {
    const std::vector<Route> all = routes(is_rdna());
    add(all.front(), operation, true);
    add(all.back(), operation, true);
    const Route& route = all[turn_ % all.size()];
    const bool only_returns = operation.lds.find("xchg") != std::string::npos ||
                              operation.lds == "wrap_b32" || operation.name == "csub_u32" ||
                              operation.name == "sub_clamp_u32";
    add(route, operation, only_returns || turn_ / all.size() % 2 == 0);
    ++turn_;
  }

  void add_integers(int bytes) {
    const u64 top = u64{1} << (8 * bytes - 1);
    const std::vector<u64> values{0, 1, 2, 7, top - 1, top, top + 5, 2 * top - 1, 0xfffffffe};
    const auto each = [&](const std::string& cdna, const std::string& rdna, const std::string& lds,
                          const Rule& rule, bool has_second = false) {
      const std::string bits = std::to_string(8 * bytes);
      const std::string name = named(cdna + (bytes == 8 ? "_x2" : ""), rdna + bits);
      add({cdna.empty() ? "" : name, lds.empty() ? "" : lds + bits, bytes, rule, values,
           has_second});
    };
    const auto simple = [&](const std::string& cdna, const std::string& name, auto rule) {
      each(cdna, name, name, [=](u64 old, u64 data, u64) -> u64 { return rule(old, data); });
    };
    simple("add", "add_u", [](u64 a, u64 b) { return a + b; });
    simple("sub", "sub_u", [](u64 a, u64 b) { return a - b; });
    simple("", "rsub_u", [](u64 a, u64 b) { return b - a; });
    simple("and", "and_b", [](u64 a, u64 b) { return a & b; });
    simple("or", "or_b", [](u64 a, u64 b) { return a | b; });
    simple("xor", "xor_b", [](u64 a, u64 b) { return a ^ b; });
    simple("umin", "min_u", [](u64 a, u64 b) { return a < b ? a : b; });
    simple("umax", "max_u", [](u64 a, u64 b) { return a < b ? b : a; });
    simple("smin", "min_i", [=](u64 a, u64 b) { return (a ^ top) < (b ^ top) ? a : b; });
    simple("smax", "max_i", [=](u64 a, u64 b) { return (a ^ top) < (b ^ top) ? b : a; });
    simple("inc", "inc_u", [](u64 a, u64 b) { return a < b ? a + 1 : 0; });
    simple("dec", "dec_u", [](u64 a, u64 b) { return a >= 1 && a <= b ? a - 1 : b; });
    each("swap", "swap_b", named("wrxchg_b", "storexchg_b"), [](u64, u64 b, u64) { return b; });
    const Rule masked = [](u64 a, u64 mask, u64 b) { return (a ^ (a & mask)) | b; };
    each("", "", "mskor_b", masked, true);
    const Rule data_first = [](u64 a, u64 data, u64 seen) { return a == seen ? data : a; };
    const Rule data_last = [](u64 a, u64 seen, u64 data) { return a == seen ? data : a; };
    each("cmpswap", "cmpswap_b", named("", "cmpstore_b"), data_first, true);
    each("", "", named("cmpst_b", ""), data_last, true);
  }

  template <class Real>
  void add_reals(bool in_memory, bool in_lds, const std::string& stem, Real (*rule)(Real, Real)) {
    const auto bits = [](Real value) {
      u64 word = 0;
      put(&word, value);
      return word;
    };
    std::vector<u64> values{bits(1.5), bits(-2.25), bits(1e10), bits(Real(1) / 3), bits(0)};
    if (stem != "add") values.push_back(bits(NAN));
    const std::string name = fmt::format("{}_f{}", stem, 8 * sizeof(Real));
    add({in_memory ? name : "", in_lds ? name : "", sizeof(Real),
         [=](u64 a, u64 b, u64) { return bits(rule(get<Real>(&a), get<Real>(&b))); }, values});
  }

  // Both halves are small whole numbers, whose codes are listed, so that no sum is rounded.
  void add_halves(const std::string& name, const std::vector<u64>& codes, bool in_lds) {
    const auto sum = [=](u64 a, u64 b) {
      const auto number = [&](u64 code) {
        return std::ranges::find(codes, code & 0xffff) - codes.begin();
      };
      return codes.at(number(a) + number(b));
    };
    const Operation operation{
        name,
        in_lds ? name : "",
        4,
        [=](u64 a, u64 b, u64) { return sum(a, b) | sum(a >> 16, b >> 16) << 16; },
        {codes[1], codes[1] << 16, codes[1] * 0x10001}};
    add(routes(is_rdna()).front(), operation, true);
    add(routes(is_rdna()).back(), operation, false);
  }

  void add_counter(const std::string& name, int sign) {
    step(
        name + " v26 offset:20", [](State& state) { state.s[kM0Copy] = 0; },
        [=, this](State& state) {
          const auto old = get<u32>(&state.lds[20]);
          for (const int lane : active(state)) {
            state.v[lane][kResult] = old;
            put(&state.lds[20], get<u32>(&state.lds[20]) + sign);
          }
        });
  }

 private:
  std::size_t turn_ = 0;
};

TEST_P(Atomics, CombineEachLaneInTurn) {
  add_integers(4);
  add_integers(8);
  add_counter("ds_append", 1);
  add_counter("ds_consume", -1);

  const std::string num = is("gfx1201") ? "_num" : "";
  add_reals<float>(is_rdna(), true, "min" + num, std::fmin);
  add_reals<float>(is_rdna(), true, "max" + num, std::fmax);
  add_reals<double>(!is_rdna(), true, "min" + num, std::fmin);
  add_reals<double>(!is_rdna(), true, "max" + num, std::fmax);
  add_reals<double>(!is_rdna(), !is_rdna(), "add", [](double a, double b) { return a + b; });
  const Rule sum = [](u64 a, u64 b, u64) {
    return std::bit_cast<u32>(get<float>(&a) + get<float>(&b));
  };
  const Route global = routes(is_rdna()).front(), lds = routes(is_rdna()).back();
  for (const Route& route : {global, lds}) {
    add(route, {"add_f32", "add_f32", 4, sum, {0x3fc00000, 0xc0100000, 0x3eaaaaab}}, true);
  }
  const Rule flushed = [](u64, u64, u64) { return 0; };
  add(global, {"add_f32", "", 4, is("gfx90a") ? flushed : sum, {1, 300}}, false);

  if (!is("gfx1100")) {
    add_halves("pk_add_f16", {0, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500}, !is("gfx90a"));
  }
  if (!is("gfx1100") && !is("gfx90a")) {
    add_halves("pk_add_bf16", {0, 0x3f80, 0x4000, 0x4040, 0x4080, 0x40a0}, true);
  }

  const std::vector<u64> small{0, 1, 5, 9, 0x80000003, 0x8000000200000004, 0x580000001};
  const Rule clamped = [](u64 a, u64 b, u64) { return a < b ? 0 : a - b; };
  if (is("gfx1100")) add(global, {"csub_u32", "", 4, clamped, small}, true);
  if (is("gfx1201")) {
    add({"sub_clamp_u32", "sub_clamp_u32", 4, clamped, small});
    add({"cond_sub_u32", "cond_sub_u32", 4, [](u64 a, u64 b, u64) { return a < b ? a : a - b; },
         small});
  } else {
    const Rule wrapped = [](u64 a, u64 b, u64 c) { return a < b ? a + c : a - b; };
    add({"", "wrap_b32", 4, wrapped, small, true});
    // The two zeros are equal, and a NaN is equal to nothing.
    const Rule compared = [this](u64 a, u64 b, u64 c) {
      if (!is_rdna()) std::swap(b, c);
      return get<float>(&a) == get<float>(&c) ? b : a;
    };
    add({named("", "cmpswap_f32"),
         named("cmpst_f32", "cmpstore_f32"),
         4,
         compared,
         {0, 0x80000000, 0x7fc00000, 0x3f800000},
         true});
  }
  const Rule marked = [](u64 a, u64 b, u64) {
    const auto half = [](u64 old, u64 data) { return data >> 31 != 0 ? data - 0x80000000 : old; };
    return half(a & 0xffffffff, b & 0xffffffff) | half(a >> 32, b >> 32) << 32;
  };
  add({"", "condxchg32_b64", 8, marked, small});
  run_steps();
}

INSTANTIATE_TEST_SUITE_P(Archs, Atomics, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, Atomics, ::testing::Values("gfx950"), arch_name);

}  // namespace
}  // namespace kbench::emulator::testing::steps
