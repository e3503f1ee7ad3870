#include <optional>

#include "memory/steps.h"

namespace kbench::emulator::testing::steps {
namespace {

class Descriptors : public Steps {
 protected:
  // Where a lane's nth dword lies, unless it is out of range.
  using Place = std::function<std::optional<u32>(u32 lane, u32 nth)>;
  static std::optional<u32> only_if(bool is_in_range, u32 byte) {
    return is_in_range ? std::optional(byte) : std::nullopt;
  }

  // A load and a store of four dwords. v24 is `step` times the lane, and v25 is 4.
  void add_buffer(const std::string& operands, u32 step_size, const Change& describe_buffer,
                  const Place& place) {
    const auto arrange = [=](State& state) {
      describe_buffer(state);
      state.s[kOffset] = 64;
      for (u32 lane = 0; lane < kMostLanes; ++lane) {
        state.v[lane][kAddress] = lane * step_size;
        state.v[lane][kAddress + 1] = 4;
      }
    };
    for (const bool loads : {true, false}) {
      const std::string text = fmt::format("buffer_{}_{} v[20:23], {}", loads ? "load" : "store",
                                           named("dwordx4", "b128"), operands);
      step(text, arrange, [=, this](State& state) {
        for (const int lane : active(state)) {
          for (u32 nth = 0; nth < 4; ++nth) {
            const std::optional<u32> byte = place(lane, nth);
            if (loads) state.v[lane][nth] = byte ? get<u32>(&state.global.at(*byte)) : 0;
            if (!loads && byte) put(&state.global.at(*byte), state.v[lane][nth]);
          }
        }
      });
    }
  }

  // `select` is RDNA's OOB_SELECT.
  Change buffer(u32 records, u32 stride = 0, u32 select = 3, u32 high = 0, u32 flags = 0) {
    return [=, this](State& state) {
      describe(state, is_rdna(), records, stride);
      if (is_rdna()) state.s[3] ^= (3 ^ select) << 28;
      state.s[1] |= high;
      state.s[3] |= flags;
    };
  }

  void add_scalar_load(const std::string& name, int bytes, int from, int in_range,
                       const std::string& operands, bool is_signed = false) {
    const auto arrange = [this](State& state) {
      describe(state, is_rdna(), 100);
      state.s[kOffset] = 82;
    };
    step(fmt::format("{} {}, {}", name, registers('s', 48, bytes), operands), arrange,
         [=](State& state) {
           const bool is_negative = is_signed && state.global[from + bytes - 1] >= 128;
           std::memset(state.wide.data(), is_negative ? 255 : 0, std::max(bytes, 4));
           std::memcpy(state.wide.data(), &state.global[from], std::min(bytes, in_range));
         });
  }
};

TEST_P(Descriptors, PlaceAndCheckEachDword) {
  // The range ends inside a lane's third dword, and the scalar offset counts towards it.
  add_buffer("v24, s[40:43], s44 offen offset:16", 16, buffer(64 + 16 * 20 + 10),
             [](u32 lane, u32 nth) {
               const u32 byte = 80 + 16 * lane + 4 * nth;
               return only_if(byte + 4 <= 394, byte);
             });
  const Place nowhere = [](u32, u32) { return std::nullopt; };
  const std::string by_offset = "v24, s[40:43], s44 offen";
  add_buffer(by_offset, 16, buffer(60), nowhere);
  add_buffer(by_offset, 16, buffer(0), nowhere);
  add_buffer(
      by_offset, 16, [](State& state) { state.s[2] = 4096, state.s[3] = 0x30000000; }, nowhere);
  // Kernels mask a lane with an offset that is far too large.
  add_buffer(by_offset, 0x4000000, buffer(4096),
             [](u32 lane, u32 nth) { return only_if(lane == 0, 64 + 4 * nth); });

  const std::string by_both = "v[24:25], s[40:43], s44 idxen offen";
  add_buffer(by_both, 1, buffer(21, 24, 1),
             [](u32 lane, u32 nth) { return only_if(lane < 21, 68 + 24 * lane + 4 * nth); });
  // Eight records of 32 bytes take turns, a dword each.
  const u32 swizzled = is_rdna() ? 1U << 30 : 1U << 31;
  add_buffer(by_both, 1, buffer(30, 32, 3, swizzled), [](u32 lane, u32 nth) {
    return only_if(lane < 30, 64 + lane / 8 * 256 + (nth + 1) * 32 + lane % 8 * 4);
  });
  add_buffer(
      "off, s[40:43], s44 offset:4", 0,
      [this](State& state) {
        buffer(64, 20, 1, 0, 1U << 23)(state);
        if (!is_rdna()) state.s[3] = 1U << 23;
      },
      [](u32 lane, u32 nth) { return 68 + 20 * lane + 4 * nth; });
  if (is_rdna()) {
    add_buffer(by_both, 1, buffer(21, 16, 0), [](u32 lane, u32 nth) {
      return only_if(lane < 21 && nth < 3, 68 + 16 * lane + 4 * nth);
    });
    add_buffer(by_offset, 16, buffer(1, 0, 2),
               [](u32 lane, u32 nth) { return 64 + 16 * lane + 4 * nth; });
    add_buffer("v24, s[40:43], s44 idxen", 1, buffer(30, 32, 3, 3U << 30), [](u32 lane, u32 nth) {
      return only_if(lane < 30, 64 + lane / 8 * 256 + lane % 8 * 16 + 4 * nth);
    });
  } else {
    // A stride that only spreads the accesses over the cache changes nothing.
    add_buffer(by_offset, 16, buffer(256, 64, 3, 1U << 30),
               [](u32 lane, u32 nth) { return only_if(lane < 12, 64 + 16 * lane + 4 * nth); });
  }

  // An atomic that is half in range does nothing, and returns 0.
  step(
      "buffer_atomic_" + named("swap_x2", "swap_b64") + " v[20:21], v24, s[40:43], s44 offen" +
          returning(),
      [this](State& state) {
        buffer(84)(state);
        state.s[kOffset] = 0;
        put(&state.s[kMask], ~u64{0});
        for (u32 lane = 0; lane < kMostLanes; ++lane) state.v[lane][kAddress] = 8 * lane;
      },
      [this](State& state) {
        for (const std::size_t lane : active(state)) {
          const u64 old = lane < 10 ? get<u64>(&state.global[8 * lane]) : 0;
          if (lane < 10) put(&state.global[8 * lane], get<u64>(&state.v[lane]));
          put(&state.v[lane], old);
        }
      });

  // A scalar address loses its last two bits.
  for (const int dwords : {1, 2, 3, 4, 8, 16}) {
    if (dwords == 3 && !is("gfx1201")) continue;
    const std::string width = named(dwords == 1 ? "dword" : fmt::format("dwordx{}", dwords),
                                    fmt::format("b{}", 32 * dwords));
    add_scalar_load("s_load_" + width, 4 * dwords, 72, 64, "s[40:41], s44 offset:-8");
    add_scalar_load("s_buffer_load_" + width, 4 * dwords, 80, 20, "s[40:43], s44");
    add_scalar_load("s_buffer_load_" + width, 4 * dwords, 100, 0, "s[40:43], 100");
  }
  if (is("gfx1201")) {
    for (int from = 90; from < 100; from += 2) {
      const std::string offset = std::to_string(from);
      add_scalar_load("s_load_i8", 1, from + 1, 1, "s[40:41], 1+" + offset, true);
      add_scalar_load("s_load_u16", 2, from, 2, "s[40:41], " + offset);
      add_scalar_load("s_buffer_load_u8", 1, from, 1, "s[40:43], " + offset);
      add_scalar_load("s_buffer_load_i16", 2, from, 2, "s[40:43], " + offset, true);
    }
  }
  if (!is_rdna()) {
    step("s_store_dwordx2 s[48:49], s[40:41], 8", buffer(0),
         [](State& state) { std::memcpy(&state.global[8], state.wide.data(), 8); });
    step("s_buffer_store_dwordx4 s[48:51], s[40:43], 16", buffer(28),
         [](State& state) { std::memcpy(&state.global[16], state.wide.data(), 12); });
    step("s_atomic_add s48, s[40:41], 8", buffer(0),
         [](State& state) { put(&state.global[8], get<u32>(&state.global[8]) + state.wide[0]); });
    step(
        "s_atomic_cmpswap_x2 s[48:51], s[40:41], 8 glc",
        [](State& state) { std::memcpy(&state.wide[2], &state.global[8], 8); },
        [](State& state) {
          std::memcpy(&state.global[8], state.wide.data(), 8);
          std::memcpy(state.wide.data(), &state.wide[2], 8);
        });
  }
  run_steps();
}

INSTANTIATE_TEST_SUITE_P(Archs, Descriptors, ::testing::Values("gfx942", "gfx1100", "gfx1201"),
                         arch_name);

}  // namespace
}  // namespace kbench::emulator::testing::steps
