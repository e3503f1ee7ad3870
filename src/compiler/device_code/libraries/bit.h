// The counts and rotations of <bit>.
// clang-format off
namespace std {
namespace kbench_std {

template <class T> concept kbench_word = is_unsigned_v<T> && !is_same_v<T, bool>;
#define KBENCH_BITS template <kbench_word T> __device__ constexpr
// Without intrinsics, which not every compiler takes in a constant expression.
KBENCH_BITS int popcount(T word) {
  unsigned long long bits = word;
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}
KBENCH_BITS int bit_width(T word) {
  for (unsigned step = 1; step < 8 * sizeof(T); step *= 2) word |= word >> step;
  return kbench_std::popcount(word);
}
KBENCH_BITS int countl_zero(T word) { return 8 * sizeof(T) - kbench_std::bit_width(word); }
KBENCH_BITS int countl_one(T word) { return kbench_std::countl_zero(T(~word)); }
KBENCH_BITS int countr_zero(T word) { return kbench_std::popcount(T(~word & (word - 1))); }
KBENCH_BITS int countr_one(T word) { return kbench_std::countr_zero(T(~word)); }
KBENCH_BITS bool has_single_bit(T word) { return kbench_std::popcount(word) == 1; }
KBENCH_BITS T bit_floor(T word) { return word == 0 ? 0 : T(1) << (kbench_std::bit_width(word) - 1); }
KBENCH_BITS T bit_ceil(T word) { return word <= 1 ? 1 : T(1) << kbench_std::bit_width(T(word - 1)); }
KBENCH_BITS T rotl(T word, int by) {
  constexpr unsigned kLast = 8 * sizeof(T) - 1;
  return word << (by & kLast) | word >> (-unsigned(by) & kLast);
}
KBENCH_BITS T rotr(T word, int by) { return kbench_std::rotl(word, -by); }
#undef KBENCH_BITS

}  // namespace kbench_std
}  // namespace std
// clang-format on
