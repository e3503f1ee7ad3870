#include <algorithm>
#include <cmath>

#include "instructions/alu/floats.h"
#include "transfer.h"

namespace kbench::emulator::transfers {
namespace {

template <class Type>
Type as(u64 bits) {
  return from_word<Type>(static_cast<Word<Type>>(bits));
}

template <class Type, class Operation>
u64 combine_as(u64 old, u64 data, u64 other) {
  if constexpr (std::is_invocable_v<Operation, Type, Type>) {
    return to_word<Type>(Operation{}(as<Type>(old), as<Type>(data)));
  } else {
    return to_word<Type>(Operation{}(as<Type>(old), as<Type>(data), as<Type>(other)));
  }
}

template <class Type, class Operation>
Atomic atomic(std::vector<std::string> names, Operation) {
  return {std::move(names), sizeof(Type), combine_as<Type, Operation>,
          !std::is_invocable_v<Operation, Type, Type>};
}

template <class Narrow>
u32 add_halves(u32 old, u32 data) {
  const auto sum = [&](int shift) -> u32 {
    return Narrow(double{from_word<Narrow>(old >> shift)} + from_word<Narrow>(data >> shift)).bits;
  };
  return sum(0) | sum(16) << 16;
}

// A number wins over a NaN, and -0 is less than +0.
template <bool WantsLeast>
struct Extreme {
  template <class Real>
  Real operator()(Real old, Real data) const {
    if (std::isnan(old) || std::isnan(data)) return std::isnan(old) ? data : old;
    const bool is_less = data == old ? std::signbit(data) : data < old;
    return is_less == WantsLeast ? data : old;
  }
};

template <class U, class Real>
void add_width(std::vector<Atomic>& all) {
  using I = std::make_signed_t<U>;
  const std::string bits = std::to_string(8 * sizeof(U));
  const std::string b = "_b" + bits, u = "_u" + bits, i = "_i" + bits, f = "_f" + bits;
  const std::string x = sizeof(U) == 8 ? "_x2" : "";
  const auto least = [](auto old, auto data) { return std::min(old, data); };
  const auto most = [](auto old, auto data) { return std::max(old, data); };
  const auto store_if = [](auto old, auto data, auto seen) { return old == seen ? data : old; };
  // CDNA's LDS takes the expected value first.
  const auto if_store = [](auto old, auto seen, auto data) { return old == seen ? data : old; };
  all.insert(
      all.end(),
      {
          atomic<U>({"swap" + b, "swap" + x, "wrxchg" + b, "storexchg" + b},
                    [](U, U data) { return data; }),
          atomic<U>({"cmpswap" + b, "cmpswap" + x, "cmpstore" + b}, store_if),
          atomic<U>({"cmpst" + b}, if_store),
          atomic<U>({"add" + u, "add" + x}, std::plus<U>()),
          atomic<U>({"sub" + u, "sub" + x}, std::minus<U>()),
          atomic<U>({"rsub" + u}, [](U old, U data) { return data - old; }),
          atomic<I>({"min" + i, "smin" + x}, least),
          atomic<U>({"min" + u, "umin" + x}, least),
          atomic<I>({"max" + i, "smax" + x}, most),
          atomic<U>({"max" + u, "umax" + x}, most),
          atomic<U>({"and" + b, "and" + x}, std::bit_and<U>()),
          atomic<U>({"or" + b, "or" + x}, std::bit_or<U>()),
          atomic<U>({"xor" + b, "xor" + x}, std::bit_xor<U>()),
          atomic<U>({"mskor" + b}, [](U old, U mask, U data) { return (old & ~mask) | data; }),
          atomic<U>({"inc" + u, "inc" + x}, [](U old, U top) { return old >= top ? 0 : old + 1; }),
          atomic<U>({"dec" + u, "dec" + x},
                    [](U old, U top) { return old == 0 || old > top ? top : old - 1; }),
          atomic<Real>({"add" + f}, std::plus<Real>()),
          atomic<Real>({"min" + f, "min_num" + f}, Extreme<true>()),
          atomic<Real>({"max" + f, "max_num" + f}, Extreme<false>()),
          atomic<Real>({"cmpswap" + f, "cmpstore" + f}, store_if),
          atomic<Real>({"cmpst" + f}, if_store),
      });
}

// Each dword whose top bit is set is stored without that bit.
u64 exchange_marked(u64 old, u64 data) {
  constexpr u64 kMarks = 0x8000000080000000;
  const u64 chosen = ((data & kMarks) >> 31) * 0xffffffff;
  return (old & ~chosen) | (data & chosen & ~kMarks);
}

}  // namespace

const std::vector<Atomic>& atomics() {
  static const std::vector<Atomic> kAll = [] {
    std::vector<Atomic> all{
        atomic<u32>({"csub_u32", "sub_clamp_u32"},
                    [](u32 old, u32 data) { return old - std::min(old, data); }),
        atomic<u32>({"cond_sub_u32"},
                    [](u32 old, u32 data) { return old >= data ? old - data : old; }),
        atomic<u32>({"wrap_b32"},
                    [](u32 old, u32 down, u32 up) { return old >= down ? old - down : old + up; }),
        atomic<u32>({"pk_add_f16"}, [](u32 old, u32 data) { return add_halves<Half>(old, data); }),
        atomic<u32>({"pk_add_bf16"},
                    [](u32 old, u32 data) { return add_halves<BFloat16>(old, data); }),
        atomic<u64>({"condxchg32_b64"},
                    [](u64 old, u64 data) { return exchange_marked(old, data); }),
    };
    add_width<u32, float>(all);
    add_width<u64, double>(all);
    return all;
  }();
  return kAll;
}

u8 atomic_named(std::string_view name) {
  const auto found = std::ranges::find(
      atomics(), name, [](const Atomic& each) -> std::string_view { return each.names.front(); });
  return static_cast<u8>(found - atomics().begin());
}

u64 add_f32_without_denormals(u64 old, u64 data, u64) {
  using alu::flushed;
  return to_word(flushed(flushed(as<float>(old)) + flushed(as<float>(data))));
}

}  // namespace kbench::emulator::transfers
