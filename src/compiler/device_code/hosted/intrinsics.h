// Functions that one vendor's compiler has and another lacks. Templates all, so that a file's own
// function of the same name wins.
// clang-format off
#if KBENCH_NVIDIA
// nvcc sees the host's <cmath>, which takes any mix of numbers.
template <class Type> concept kbench_number = std::is_arithmetic_v<Type>;
#define KBENCH_MIXED(name)                                                            \
  template <kbench_number A, kbench_number B>                                         \
  requires(!std::is_same_v<A, B> || std::is_integral_v<A>)                            \
  double name(A a, B b) { return name(double(a), double(b)); }                        \
  namespace std { using ::name; }
KBENCH_MIXED(atan2) KBENCH_MIXED(copysign) KBENCH_MIXED(fdim) KBENCH_MIXED(fmax) KBENCH_MIXED(fmin)
KBENCH_MIXED(fmod) KBENCH_MIXED(hypot) KBENCH_MIXED(pow) KBENCH_MIXED(remainder)
#undef KBENCH_MIXED
#define KBENCH_WIDEN(name)                                                            \
  template <kbench_integer Type> auto name(Type value) { return name(double(value)); } \
  namespace std { using ::name; }
KBENCH_WIDEN(atan) KBENCH_WIDEN(cbrt) KBENCH_WIDEN(erf) KBENCH_WIDEN(expm1) KBENCH_WIDEN(isfinite)
KBENCH_WIDEN(isinf) KBENCH_WIDEN(isnan) KBENCH_WIDEN(log1p) KBENCH_WIDEN(round) KBENCH_WIDEN(tan)
KBENCH_WIDEN(tanh) KBENCH_WIDEN(trunc)
#undef KBENCH_WIDEN
template <kbench_number A, kbench_number B, kbench_number C>
requires(!std::is_same_v<A, B> || !std::is_same_v<B, C>)
double fma(A a, B b, C c) { return fma(double(a), double(b), double(c)); }
namespace std { using ::fma; }
#else

// These only hint at the cache.
#define KBENCH_LOAD(name) template <class T> __device__ T name(const T* at) { return *at; }
KBENCH_LOAD(__ldca) KBENCH_LOAD(__ldcg) KBENCH_LOAD(__ldcs) KBENCH_LOAD(__ldlu) KBENCH_LOAD(__ldcv)
#undef KBENCH_LOAD
#define KBENCH_STORE(name) \
  template <class T> __device__ void name(T* at, std::type_identity_t<T> value) { *at = value; }
KBENCH_STORE(__stwb) KBENCH_STORE(__stcg) KBENCH_STORE(__stcs) KBENCH_STORE(__stwt)
#undef KBENCH_STORE

template <class = void> __device__ float __tanhf(float x) { return tanhf(x); }
template <class = void> __device__ void __nanosleep(unsigned) { __builtin_amdgcn_s_sleep(1); }
template <class T> __device__ T __dp4a(T a, T b, T sum) {
  using Byte = std::conditional_t<std::is_signed_v<T>, signed char, unsigned char>;
  for (int shift = 0; shift < 32; shift += 8) sum += Byte(a >> shift) * Byte(b >> shift);
  return sum;
}
#define atomicAdd_block atomicAdd
#define atomicMax_block atomicMax
#define atomicMin_block atomicMin
#define atomicCAS_block atomicCAS
#endif

// For a type that the device has no atomic of: swaps the aligned word around it.
template <class T, class Change> __device__ T kbench_atomic_update(T* at, Change change) {
#if KBENCH_CPU
  return kbench_cpu::update(at, change);
#else
  using Word = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;
  const size_t offset = reinterpret_cast<size_t>(at) % sizeof(Word);
  Word* const word = reinterpret_cast<Word*>(reinterpret_cast<char*>(at) - offset);
  for (Word seen = *word;;) {
    const Word expected = seen;
    T old;
    memcpy(&old, reinterpret_cast<char*>(&seen) + offset, sizeof old);
    const T changed = change(old);
    memcpy(reinterpret_cast<char*>(&seen) + offset, &changed, sizeof old);
    seen = atomicCAS(word, expected, seen);
    if (seen == expected) return old;
  }
#endif
}

#if KBENCH_AMD
// HIP has overloads for __half in the anonymous namespace, which would hide these from code there.
namespace { using ::__ldg, ::__ldca, ::__ldcg, ::__ldcs, ::__hadd, ::unsafeAtomicAdd; }

template <class = void> __device__ void __trap() { __builtin_trap(); }
template <class T> requires std::kbench_among<T, __half, __half2, __hip_bfloat16, __hip_bfloat162>
__device__ T atomicAdd(T* at, std::type_identity_t<T> value) {
  return kbench_atomic_update(at, [=](T old) { return old + value; });
}
#endif
// clang-format on
