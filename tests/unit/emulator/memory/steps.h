#pragma once

#include <fmt/format.h>

#include <cstring>
#include <functional>
#include <random>

#include "rig.h"
#include "wave/lanes.h"

namespace kbench::emulator::testing::steps {

// All that one instruction may read or write. It starts as random bits.
struct State {
  static constexpr int kBytes = 4096;

  std::array<std::array<u32, 8>, kMostLanes> v;  // v[20:27] of each lane.
  std::array<u32, 8> s;                          // s[40:47], of which s45 is M0 and s[46:47] EXEC.
  std::array<u32, 16> wide;                      // s[48:63]
  std::array<u8, kBytes> global;
  std::array<u8, kBytes> lds;
};

constexpr int kData = 0, kAddress = 4, kResult = 6;  // In `v`: v20, v24 and v26.
constexpr int kOffset = 4, kM0Copy = 5, kMask = 6;   // In `s`.

template <class Type>
Type get(const void* place) {
  Type value;
  std::memcpy(&value, place, sizeof value);
  return value;
}
template <class Type>
void put(void* place, Type value) {
  std::memcpy(place, &value, sizeof value);
}

// A suite that runs many lines of assembly in one kernel, each on a state of its own.
class Steps : public OnArch {
 protected:
  using Change = std::function<void(State&)>;

  [[nodiscard]] bool is_rdna() const { return GetParam().starts_with("gfx1"); }
  [[nodiscard]] bool is(std::string_view arch) const { return GetParam() == arch; }
  [[nodiscard]] std::string named(const std::string& cdna, const std::string& rdna) const {
    return is_rdna() ? rdna : cdna;
  }
  [[nodiscard]] int wave_size() const { return is_rdna() && options.empty() ? 32 : 64; }
  [[nodiscard]] LanesOf active(const State& state) const {
    return LanesOf(get<u64>(&state.s[kMask]) & ~u64{0} >> (64 - wave_size()));
  }
  // What makes an atomic return.
  [[nodiscard]] std::string returning() const {
    if (is("gfx1201")) return " th:TH_ATOMIC_RETURN";
    return is("gfx942") || is("gfx950") ? " sc0" : " glc";
  }

  // `arrange` gets the state with s[40:41] pointing at its global bytes. `expect` gets a copy of
  // what that left, and does to it what the instruction should.
  void step(const std::string& text, Change arrange, Change expect) {
    steps_.push_back({text, std::move(arrange), std::move(expect)});
  }

  void run_steps() {
    std::vector<State> states(steps_.size()), expected;
    for (std::size_t nth = 0; nth < steps_.size(); ++nth) {
      State& state = states[nth];
      auto* bytes = reinterpret_cast<u8*>(&state);
      for (std::size_t at = 0; at < sizeof state; at += 8) put<u64>(bytes + at, random());
      put(state.s.data(), state.global.data());
      put<u64>(&state.s[kMask], random() | random());
      steps_[nth].arrange(state);
      steps_[nth].expect(expected.emplace_back(state));
    }
    Rig(GetParam(), source(), {"k"}, options)
        .run("k", 1, wave_size(), states, static_cast<int>(states.size()));
    for (std::size_t nth = 0; nth < steps_.size(); ++nth) {
      const State &got = states[nth], &want = expected[nth];
      SCOPED_TRACE(steps_[nth].text);
      expect_same("v", got.v, want.v);
      expect_same("s", got.s, want.s);
      expect_same("wide", got.wide, want.wide);
      expect_same("global", got.global, want.global);
      expect_same("lds", got.lds, want.lds);
    }
  }

  std::vector<std::string> options;  // Empty, or what asks RDNA for waves of 64.
  std::mt19937_64 random{16};

 private:
  struct Step {
    std::string text;
    Change arrange;
    Change expect;
  };

  template <class Array>
  static void expect_same(const char* name, const Array& got, const Array& want) {
    const auto [mine, theirs] = std::ranges::mismatch(got, want);
    if (mine != got.end()) {
      EXPECT_EQ(*mine, *theirs) << name << "[" << mine - got.begin() << "]";
    }
  }

  [[nodiscard]] std::string source() const {
    const bool is_wide = wave_size() == 64;
    const std::string wait =
        is("gfx1201") ? "s_wait_loadcnt_dscnt 0\\n s_wait_kmcnt 0" : "s_waitcnt 0";
    std::string cases;
    for (std::size_t nth = 0; nth < steps_.size(); ++nth) {
      cases += fmt::format("case {}: STEP(\"{}\"); break;\n", nth, steps_[nth].text);
    }
    return fmt::format(R"(
template <int N> using Words = unsigned __attribute__((ext_vector_type(N)));
struct State {{ unsigned v[64][8], s[8], wide[16], global[1024], lds[1024]; }};
#define STEP(text) asm volatile("s_mov_b32 m0, s45\n {0}, {1}\n" text "\n {2}\n {0}, -1" \
    : "+{{v[20:27]}}"(v), "+{{s[40:47]}}"(s), "+{{s[48:63]}}"(wide) : "v"(lds) : "memory")
extern "C" __global__ void k(State* states, int count) {{
  __shared__ unsigned lds[1024];
  const unsigned lane = threadIdx.x;
  for (int nth = 0; nth < count; ++nth) {{
    State& state = states[nth];
    Words<8> v, s;
    Words<16> wide;
    for (int i = 0; i < 8; ++i) v[i] = state.v[lane][i];
    for (int i = 0; i < 8; ++i) s[i] = __builtin_amdgcn_readfirstlane(state.s[i]);
    for (int i = 0; i < 16; ++i) wide[i] = __builtin_amdgcn_readfirstlane(state.wide[i]);
    for (int i = lane; i < 1024; i += {4}) lds[i] = state.lds[i];
    __syncthreads();
    switch (nth) {{ {3} }}
    __syncthreads();
    for (int i = lane; i < 1024; i += {4}) state.lds[i] = lds[i];
    for (int i = 0; i < 8; ++i) state.v[lane][i] = v[i], state.s[i] = s[i];
    for (int i = 0; i < 16; ++i) state.wide[i] = wide[i];
  }}
}})",
                       is_wide ? "s_mov_b64 exec" : "s_mov_b32 exec_lo",
                       is_wide ? "s[46:47]" : "s46", wait, cases, wave_size());
  }

  std::vector<Step> steps_;
};

// "v20" or "v[20:23]".
inline std::string registers(char file, int first, int bytes) {
  if (bytes <= 4) return fmt::format("{}{}", file, first);
  return fmt::format("{}[{}:{}]", file, first, first + bytes / 4 - 1);
}

// A descriptor in s[40:43] of the state's global bytes, with the usual format and range check.
inline void describe(State& state, bool is_rdna, u32 records, u32 stride = 0) {
  state.s[1] |= stride << 16;
  state.s[2] = records;
  state.s[3] = is_rdna ? 0x31004000 : 0x00020000;
}

// One way to reach memory. Its text has {0} for the name, {1} for a result and {2} for data.
struct Route {
  std::string text;
  std::string prefix;
  // Sets the registers so that a lane reaches that byte.
  std::function<void(State&, int lane, u32 byte)> aim;
  bool is_lds = false;

  [[nodiscard]] u8* bytes(State& state) const {
    return is_lds ? state.lds.data() : state.global.data();
  }
  [[nodiscard]] std::string line(const std::string& name, const std::string& result,
                                 const std::string& data) const {
    // A buffer's atomic returns in its data.
    const bool shares = prefix == "buffer_" && !data.empty();
    return fmt::format(fmt::runtime(text), prefix + name,
                       result.empty() || shares ? "" : result + ", ",
                       data.empty()          ? ""
                       : prefix == "buffer_" ? data + ", "
                                             : ", " + data);
  }
};

inline std::vector<Route> routes(bool is_rdna) {
  const auto pointer = [](int offset) {
    return [=](State& state, int lane, u32 byte) {
      put(&state.v[lane][kAddress], reinterpret_cast<std::intptr_t>(&state.global[byte]) - offset);
    };
  };
  return {
      {"{0} {1}v[24:25]{2}, off offset:-24", "global_", pointer(-24)},
      {"{0} {1}v24{2}, s[40:41] offset:-8", "global_",
       [](State& state, int lane, u32 byte) { state.v[lane][kAddress] = byte + 8; }},
      {"{0} {1}v[24:25]{2} offset:40", "flat_", pointer(40)},
      {"{0} {1}{2}v24, s[40:43], s44 offen offset:8", "buffer_",
       [=](State& state, int lane, u32 byte) {
         describe(state, is_rdna, State::kBytes);
         state.s[kOffset] = 16;
         state.v[lane][kAddress] = byte - 24;
       }},
      // An address in LDS wraps at 32 bits.
      {"{0} {1}v24{2} offset:256", "ds_",
       [](State& state, int lane, u32 byte) { state.v[lane][kAddress] = byte - 256; }, true},
  };
}

}  // namespace kbench::emulator::testing::steps
