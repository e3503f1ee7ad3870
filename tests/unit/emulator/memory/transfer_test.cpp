#include "memory/steps.h"

namespace kbench::emulator::testing::steps {
namespace {

struct Width {
  std::string cdna, rdna, lds;
  int bytes;
  bool is_signed = false;
  int half = -1;
};

class Transfers : public Steps {
 protected:
  static u32 place_of(int lane) { return 32 + (lane * 37 % 64) * 48; }

  [[nodiscard]] std::string name_of(const Width& width, const Route& route, bool loads) const {
    if (!route.is_lds) return (loads ? "load_" : "store_") + named(width.cdna, width.rdna);
    return (loads ? named("read_", "load_") : named("write_", "store_")) + width.lds;
  }
  static Change aiming(const Route& route) {
    return [=](State& state) {
      for (int lane = 0; lane < kMostLanes; ++lane) route.aim(state, lane, place_of(lane));
    };
  }

  void add_load(const Route& route, const Width& width) {
    step(route.line(name_of(width, route, true), registers('v', 20, width.bytes), ""),
         aiming(route), [=, this](State& state) {
           for (const int lane : active(state)) {
             const u8* from = route.bytes(state) + place_of(lane);
             u32& result = state.v[lane][kData];
             if (width.bytes >= 4) {
               std::memcpy(&result, from, width.bytes);
               continue;
             }
             const int value = narrow(from, width);
             if (width.half < 0) {
               result = value;
               continue;
             }
             if (!is_rdna()) result = 0;
             put(reinterpret_cast<u16*>(&result) + width.half, static_cast<u16>(value));
           }
         });
  }
  static int narrow(const u8* from, const Width& width) {
    if (width.bytes == 2) return width.is_signed ? get<i16>(from) : get<u16>(from);
    return width.is_signed && *from >= 128 ? *from - 256 : *from;
  }

  void add_store(const Route& route, const Width& width) {
    step(route.line(name_of(width, route, false), "", registers('v', 20, width.bytes)),
         aiming(route), [=, this](State& state) {
           for (const int lane : active(state)) {
             const u8* from = reinterpret_cast<u8*>(&state.v[lane]) + (width.half == 1 ? 2 : 0);
             std::memcpy(route.bytes(state) + place_of(lane), from, width.bytes);
           }
         });
  }

  void add_widths() {
    const std::vector<Width> whole{{"dword", "b32", "b32", 4},
                                   {"dwordx2", "b64", "b64", 8},
                                   {"dwordx3", "b96", "b96", 12},
                                   {"dwordx4", "b128", "b128", 16}};
    const std::vector<Width> loads{{"ubyte", "u8", "u8", 1},
                                   {"sbyte", "i8", "i8", 1, true},
                                   {"ushort", "u16", "u16", 2},
                                   {"sshort", "i16", "i16", 2, true},
                                   {"ubyte_d16", "d16_u8", "u8_d16", 1, false, 0},
                                   {"sbyte_d16", "d16_i8", "i8_d16", 1, true, 0},
                                   {"short_d16", "d16_b16", "u16_d16", 2, false, 0},
                                   {"ubyte_d16_hi", "d16_hi_u8", "u8_d16_hi", 1, false, 1},
                                   {"sbyte_d16_hi", "d16_hi_i8", "i8_d16_hi", 1, true, 1},
                                   {"short_d16_hi", "d16_hi_b16", "u16_d16_hi", 2, false, 1}};
    const std::vector<Width> stores{{"byte", "b8", "b8", 1},
                                    {"short", "b16", "b16", 2},
                                    {"byte_d16_hi", "d16_hi_b8", "b8_d16_hi", 1, false, 1},
                                    {"short_d16_hi", "d16_hi_b16", "b16_d16_hi", 2, false, 1}};
    for (const Route& route : routes(is_rdna())) {
      for (const Width& width : whole) add_load(route, width), add_store(route, width);
      for (const Width& width : loads) add_load(route, width);
      for (const Width& width : stores) add_store(route, width);
    }
  }

  // The result takes the place of the address, which the second half still needs.
  void add_pairs(int bytes, int unit) {
    const std::string end = (unit == 1 ? named("2", "_2addr") : named("2st64", "_2addr_stride64"));
    const std::string type = fmt::format("_b{} ", 8 * bytes);
    const std::string offsets = unit == 1 ? " offset0:200 offset1:3" : " offset0:5 offset1:1";
    const std::array<int, 2> gaps{bytes * (unit == 1 ? 200 : 320), bytes * (unit == 1 ? 3 : 64)};
    const std::string data = registers('v', 20, bytes) + ", " + registers('v', 22, bytes);
    const std::string result = registers('v', 24, 2 * bytes);
    const auto add = [&](const std::string& text, bool reads, bool writes) {
      const auto arrange = [=](State& state) {
        for (int lane = 0; lane < kMostLanes; ++lane) state.v[lane][kAddress] = lane * bytes;
      };
      step("ds_" + text + offsets, arrange, [=, this](State& state) {
        for (const int lane : active(state)) {
          for (const std::size_t nth : {0, 1}) {
            u8* place = &state.lds[lane * bytes + gaps[nth]];
            if (reads) std::memcpy(&state.v[lane][kAddress + nth * bytes / 4], place, bytes);
            if (writes) std::memcpy(place, &state.v[lane][2 * nth], bytes);
          }
        }
      });
    };
    add(named("read", "load") + end + type + result + ", v24", true, false);
    add(named("write", "store") + end + type + "v24, " + data, false, true);
    add(named("wrxchg", "storexchg") + end + "_rtn" + type + result + ", v24, " + data, true, true);
  }

  void add_by_lane(const std::string& text, bool is_lds, bool loads) {
    step(
        text + " offset:12", [](State& state) { state.s[kM0Copy] = 0x70100; },
        [=, this](State& state) {
          for (const int lane : active(state)) {
            u8* place = is_lds ? &state.lds[0x100 + 12 + 4 * lane] : &state.global[12 + 4 * lane];
            if (loads) state.v[lane][kData] = get<u32>(place);
            if (!loads) put(place, state.v[lane][kData]);
          }
        });
  }

  // The offset moves both addresses, and a lane beyond a buffer's range writes zeros.
  void add_loads_to_lds(const Width& width) {
    const std::string global = is("gfx90a") ? "global_load_{} v24, s[40:41] offset:16 lds"
                                            : "global_load_lds_{} v24, s[40:41] offset:16";
    for (const bool is_buffer : {false, true}) {
      const std::string text =
          is_buffer ? "buffer_load_{} v24, s[40:43], 0 offen offset:16 lds" : global;
      const auto arrange = [](State& state) {
        describe(state, false, 2048);
        state.s[kM0Copy] = 512;
        for (int lane = 0; lane < kMostLanes; ++lane) state.v[lane][kAddress] = place_of(lane) - 16;
      };
      step(fmt::format(fmt::runtime(text), width.cdna), arrange, [=, this](State& state) {
        for (const int lane : active(state)) {
          u8* slot = &state.lds[512 + 16 + lane * (width.bytes > 4 ? 16 : 4)];
          const u8* from = &state.global[place_of(lane)];
          if (width.bytes < 4) put(slot, narrow(from, width));
          if (width.bytes >= 4) std::memcpy(slot, from, width.bytes);
          if (is_buffer && place_of(lane) >= 2048) std::memset(slot, 0, std::max(width.bytes, 4));
        }
      });
    }
  }

  // Each group of `columns` lanes is aimed at a tile whose rows lie 64 bytes apart, in order. Lane
  // c of the group must then hold column c.
  void add_transposing(const std::string& text, int bytes, int bits) {
    const bool is_lds = text.starts_with("ds_");
    const int columns = is_lds ? 16 : 8;
    const int rows = 8 * bytes / bits;
    const int lanes_in_row = columns / rows;
    const auto row_at = [=](int lane, int row) { return (lane / columns * rows + row) * 64; };
    const auto arrange = [=](State& state) {
      put(&state.s[kMask], ~u64{0});
      for (int lane = 0; lane < kMostLanes; ++lane) {
        state.v[lane][kAddress] =
            row_at(lane, lane % columns / lanes_in_row) + lane % lanes_in_row * bytes;
      }
    };
    step(text, arrange, [=, this](State& state) {
      const int held = !is_lds && wave_size() == 64 ? rows / 2 : rows;
      for (const int lane : active(state)) {
        const int reader = is_lds ? lane : lane % 32;
        std::memset(&state.v[lane], 0, held * bits / 8);
        for (int bit = 0; bit < held * bits; ++bit) {
          const int row = bit / bits + (lane == reader ? 0 : held);
          const int from = 8 * row_at(reader, row) + lane % columns * bits + bit % bits;
          const u32 byte = (is_lds ? state.lds : state.global)[from / 8];
          state.v[lane][bit / 32] |= (byte >> from % 8 & 1) << bit % 32;
        }
      }
    });
  }
};

TEST_P(Transfers, MoveEachWidthByEachRoute) {
  add_widths();
  for (const int bytes : {4, 8}) add_pairs(bytes, 1), add_pairs(bytes, 64);
  add_by_lane(named("ds_read", "ds_load") + "_addtid_b32 v20", true, true);
  add_by_lane(named("ds_write", "ds_store") + "_addtid_b32 v20", true, false);
  if (is_rdna()) {
    add_by_lane("global_load_addtid_b32 v20, s[40:41]", false, true);
    add_by_lane("global_store_addtid_b32 v20, s[40:41]", false, false);
  } else {
    add_loads_to_lds({"dword", "", "", 4});
    add_loads_to_lds({"ubyte", "", "", 1});
    add_loads_to_lds({"sshort", "", "", 2, true});
  }
  if (is("gfx1201")) {
    add_transposing("global_load_tr_b64 v[20:21], v24, s[40:41]", 8, 8);
    add_transposing("global_load_tr_b128 v[20:23], v24, s[40:41]", 16, 16);
  }
  if (is("gfx950")) {
    add_loads_to_lds({"dwordx3", "", "", 12});
    add_loads_to_lds({"dwordx4", "", "", 16});
    add_transposing("ds_read_b64_tr_b16 v[20:21], v24", 8, 16);
    add_transposing("ds_read_b64_tr_b8 v[20:21], v24", 8, 8);
    add_transposing("ds_read_b96_tr_b6 v[20:22], v24", 12, 6);
    add_transposing("ds_read_b64_tr_b4 v[20:21], v24", 8, 4);
  }
  run_steps();
}

// One function, compiled once, is given a pointer into each of the three spaces.
TEST_P(Transfers, FlatAndPrivateAddressesReachTheLanesOwnBytes) {
  Rig rig(GetParam(), R"(
struct Mixed { unsigned char byte; short half; unsigned words[7]; };
__device__ __attribute__((noinline)) void fill(Mixed* into, unsigned seed) {
  into->byte = seed, into->half = -seed;
  for (int i = 0; i < 7; ++i) into->words[i] = seed * (i + 1);
}
__device__ __attribute__((noinline)) int nested(unsigned seed, int which) {
  Mixed own[3];
  for (int i = 0; i < 3; ++i) fill(own + i, seed + i);
  own[which].words[which] += 5;
  return own[which].byte + own[which].half + own[2].words[which];
}
extern "C" __global__ void k(Mixed* global, int* sums, int one) {
  __shared__ Mixed shared[96];
  Mixed own[2];
  const unsigned t = threadIdx.x;
  Mixed* const places[] = {global + t, shared + t, own + one};
  fill(places[t % 3], t + 200);
  const int inner = nested(t, 2 * one);
  const Mixed got = t % 3 == 0 ? global[t] : t % 3 == 1 ? shared[t] : own[one];
  sums[t] = got.byte + got.half + got.words[6] + 1000 * inner;
})");
  std::vector<std::array<u32, 8>> global(96);
  std::vector<int> sums(96);
  rig.run("k", 1, 96, global, sums, 1);
  for (int t = 0; t < 96; ++t) {
    EXPECT_EQ(sums[t], (t + 200) % 256 + 6 * (t + 200) + 1000 * (3 * (t + 2) + 5)) << t;
  }
}

INSTANTIATE_TEST_SUITE_P(Archs, Transfers, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, Transfers, ::testing::Values("gfx950"), arch_name);

class WideRdnaTransfers : public Transfers {};

TEST_P(WideRdnaTransfers, TransposeIntoBothHalvesOfTheWave) {
  options = {"wave-size=64"};
  add_transposing("global_load_tr_b64 v20, v24, s[40:41]", 8, 8);
  add_transposing("global_load_tr_b128 v[20:21], v24, s[40:41]", 16, 16);
  run_steps();
}

INSTANTIATE_TEST_SUITE_P(Archs, WideRdnaTransfers, ::testing::Values("gfx1201"), arch_name);

}  // namespace
}  // namespace kbench::emulator::testing::steps
