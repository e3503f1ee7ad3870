// HIP's names on NVRTC.
#define KBENCH_NVIDIA 1
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIPCC__ 1
#define __HIP_DEVICE_COMPILE__ 1

struct __half;
struct __nv_bfloat16;
struct __nv_bfloat162;
struct hip_bfloat16;
using __hip_bfloat16 = __nv_bfloat16;
using __hip_bfloat162 = __nv_bfloat162;

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#ifndef offsetof
#define offsetof(type, member) ((size_t)__INTADDR__(&((type*)0)->member))
#endif
#define __builtin_trap __trap

// NVRTC would ignore the attribute, and make a scalar of the vector. This name is never declared.
#define ext_vector_type(...) aligned(kbench_ext_vector_type)
#define __ext_vector_type__ ext_vector_type
// A constant, as in hipRTC 6. The macro leaves a kernel free to declare its own.
constexpr int kbench_warp_size = 32;
#define warpSize kbench_warp_size

inline void kbench_assert_fail(const char* condition, const char* file, int line) {
  __assertfail(condition, file, line, "kernel", 1);
}

inline unsigned __lane_id() {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

// In nanoseconds.
inline long long wall_clock64() {
  long long time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

// HIP's masks and ballots are 64 bits wide. With this form of cast, a file's own definition of one
// is an error, upon which kbench renames it.
#define __syncwarp(...) kbench_syncwarp(__VA_ARGS__)
inline void kbench_syncwarp(unsigned long long mask = ~0ull) { (__syncwarp)(unsigned(mask)); }
template <class = void>
void __builtin_amdgcn_wave_barrier() {
  kbench_syncwarp();
}
#define __shfl_sync(mask, ...) __shfl_sync((unsigned)(mask), __VA_ARGS__)
#define __shfl_up_sync(mask, ...) __shfl_up_sync((unsigned)(mask), __VA_ARGS__)
#define __shfl_down_sync(mask, ...) __shfl_down_sync((unsigned)(mask), __VA_ARGS__)
#define __shfl_xor_sync(mask, ...) __shfl_xor_sync((unsigned)(mask), __VA_ARGS__)
#define __any_sync(mask, ...) __any_sync((unsigned)(mask), __VA_ARGS__)
#define __all_sync(mask, ...) __all_sync((unsigned)(mask), __VA_ARGS__)
#define __ballot_sync(mask, ...) (0ull + __ballot_sync((unsigned)(mask), __VA_ARGS__))
#define __shfl(...) __shfl_sync(~0u, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(~0u, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(~0u, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(~0u, __VA_ARGS__)
#define __any(...) __any_sync(~0u, __VA_ARGS__)
#define __all(...) __all_sync(~0u, __VA_ARGS__)
#define __ballot(...) __ballot_sync(~0u, __VA_ARGS__)

// These only hint at the cache.
template <class Type>
Type __builtin_nontemporal_load(const Type* at) {
  return *at;
}
template <class Value, class Type>
void __builtin_nontemporal_store(Value value, Type* at) {
  *at = value;
}

// What follows are templates, so that a user's own function of the same name wins.
// clang-format off
template <class Type> struct kbench_type {};
template <> struct kbench_type<float> { using Real = float; using Bits = unsigned; };
template <> struct kbench_type<double> { using Real = double; using Bits = unsigned long long; };

#define KBENCH_ATOMIC_EXTREME(name, beats)                                                  \
  template <class Type> Type name(Type* at, typename kbench_type<Type>::Real value) {       \
    using Bits = typename kbench_type<Type>::Bits;                                          \
    Bits seen = *reinterpret_cast<volatile Bits*>(at);                                      \
    while (value beats __builtin_bit_cast(Type, seen)) {                                    \
      const Bits expected = seen;                                                           \
      seen = atomicCAS(reinterpret_cast<Bits*>(at), seen, __builtin_bit_cast(Bits, value)); \
      if (seen == expected) break;                                                          \
    }                                                                                       \
    return __builtin_bit_cast(Type, seen);                                                  \
  }
KBENCH_ATOMIC_EXTREME(atomicMax, >)
KBENCH_ATOMIC_EXTREME(atomicMin, <)
#undef KBENCH_ATOMIC_EXTREME
template <class Type> Type atomicSub(Type* at, typename kbench_type<Type>::Real value) {
  return atomicAdd(at, -value);
}
#define unsafeAtomicAdd atomicAdd
#define safeAtomicAdd atomicAdd

// An integer argument counts as a double, as in <cmath>.
template <class Type> concept kbench_integer = requires(Type value, char* at) { at + value; };
#define KBENCH_WIDEN(name) \
  template <kbench_integer Type> double name(Type value) { return name(double(value)); }
KBENCH_WIDEN(sqrt) KBENCH_WIDEN(rsqrt) KBENCH_WIDEN(exp) KBENCH_WIDEN(exp2) KBENCH_WIDEN(log)
KBENCH_WIDEN(log2) KBENCH_WIDEN(log10) KBENCH_WIDEN(ceil) KBENCH_WIDEN(floor) KBENCH_WIDEN(fabs)
KBENCH_WIDEN(sin) KBENCH_WIDEN(cos)
#undef KBENCH_WIDEN

// HIP's vectors have arithmetic, lane by lane, with each other and with scalars.
template <class Type> struct kbench_vector {};
#define KBENCH_VECTORS(name)                                                                     \
  template <> struct kbench_vector<name##2> { using Lane = decltype(name##2 ::x); };             \
  template <> struct kbench_vector<name##3> : kbench_vector<name##2> {};                         \
  template <> struct kbench_vector<name##4> : kbench_vector<name##2> {};
KBENCH_VECTORS(char) KBENCH_VECTORS(uchar) KBENCH_VECTORS(short) KBENCH_VECTORS(ushort)
KBENCH_VECTORS(int) KBENCH_VECTORS(uint) KBENCH_VECTORS(long) KBENCH_VECTORS(ulong)
KBENCH_VECTORS(longlong) KBENCH_VECTORS(ulonglong) KBENCH_VECTORS(float) KBENCH_VECTORS(double)
#undef KBENCH_VECTORS
template <class Type> using kbench_lane = typename kbench_vector<Type>::Lane;
template <class Type> concept kbench_lanes = requires { typename kbench_lane<Type>; };

template <class V> V kbench_broadcast(kbench_lane<V> value) {
  if constexpr (sizeof(V) == 2 * sizeof value) return {value, value};
  else if constexpr (sizeof(V) == 3 * sizeof value) return {value, value, value};
  else return {value, value, value, value};
}
#define KBENCH_OPERATOR(op)                                                                      \
  template <kbench_lanes V> V& operator op##=(V& a, V b) {                                       \
    a.x op##= b.x;                                                                               \
    a.y op##= b.y;                                                                               \
    if constexpr (sizeof(V) > 2 * sizeof a.x) a.z op##= b.z;                                     \
    if constexpr (sizeof(V) > 3 * sizeof a.x) a.w op##= b.w;                                     \
    return a;                                                                                    \
  }                                                                                              \
  template <class V> V& operator op##=(V& a, kbench_lane<V> b) {                                 \
    return operator op##=<V>(a, kbench_broadcast<V>(b));                                         \
  }                                                                                              \
  template <kbench_lanes V> V operator op(V a, V b) { return operator op##=<V>(a, b); }          \
  template <class V> V operator op(V a, kbench_lane<V> b) { return operator op##=<V>(a, b); }    \
  template <class V> V operator op(kbench_lane<V> a, V b) {                                      \
    return operator op<V>(kbench_broadcast<V>(a), b);                                            \
  }
KBENCH_OPERATOR(+) KBENCH_OPERATOR(-) KBENCH_OPERATOR(*) KBENCH_OPERATOR(/) KBENCH_OPERATOR(%)
KBENCH_OPERATOR(&) KBENCH_OPERATOR(|) KBENCH_OPERATOR(^) KBENCH_OPERATOR(<<) KBENCH_OPERATOR(>>)
#undef KBENCH_OPERATOR
template <kbench_lanes V> V operator-(V a) { return a * kbench_lane<V>(-1); }
template <kbench_lanes V> bool operator==(V a, V b) {
  bool same = a.x == b.x && a.y == b.y;
  if constexpr (sizeof(V) > 2 * sizeof a.x) same = same && a.z == b.z;
  if constexpr (sizeof(V) > 3 * sizeof a.x) same = same && a.w == b.w;
  return same;
}
// clang-format on
