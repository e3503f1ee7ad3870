// HIP's vector types. A type with clang's ext_vector_type attribute becomes one of them too.
// clang-format off
namespace kbench_cpu {
template <class T, unsigned N> struct alignas(N * sizeof(T)) Elements { T x, y, z, w, rest[N - 4]; };
template <class T> struct Elements<T, 1> { T x; };
template <class T> struct alignas(2 * sizeof(T)) Elements<T, 2> { T x, y; };
template <class T> struct Elements<T, 3> { T x, y, z; };
template <class T> struct alignas(4 * sizeof(T)) Elements<T, 4> { T x, y, z, w; };
}  // namespace kbench_cpu

namespace std { template <class T> class initializer_list; }

template <class T, unsigned N, bool Ext = false>
struct HIP_vector_type : kbench_cpu::Elements<T, N> {
  using value_type = T;

  HIP_vector_type() = default;
  constexpr HIP_vector_type(kbench_cpu::Index at) requires(N == 3) : HIP_vector_type(at.x, at.y, at.z) {}
  template <class... Values> requires(sizeof...(Values) > 1 && sizeof...(Values) <= N)
  constexpr HIP_vector_type(Values... values)
      : kbench_cpu::Elements<T, N>{static_cast<T>(values)...} {}
  template <class Value> requires kbench_cpu::Number<Value> || __is_same(Value, T)
  HIP_vector_type(Value value) {
    for (unsigned i = 0; i < N; ++i) (*this)[i] = static_cast<T>(value);
  }
  // Alone in braces, a value is the first lane of an ext_vector_type rather than all of them.
  constexpr HIP_vector_type(std::initializer_list<T> values) requires Ext
      : kbench_cpu::Elements<T, N>{} {
    for (unsigned i = 0; i < values.size() && i < N; ++i) this->lane(i) = values.begin()[i];
  }

  constexpr T& lane(unsigned i) {
    if constexpr (N > 4) if (i >= 4) return this->rest[i - 4];
    if constexpr (N > 3) if (i == 3) return this->w;
    if constexpr (N > 2) if (i == 2) return this->z;
    if constexpr (N > 1) if (i == 1) return this->y;
    return this->x;
  }
  T& operator[](size_t i) { return reinterpret_cast<T*>(this)[i]; }
  const T& operator[](size_t i) const { return reinterpret_cast<const T*>(this)[i]; }
};

// Templates all, so that a kernel's own operators for float4 win.
#define KBENCH_V HIP_vector_type<T, N, E>
#define KBENCH_VECTOR template <class T, unsigned N, bool E> KBENCH_V
#define KBENCH_OPERATOR(op)                                                                        \
  KBENCH_VECTOR& operator op##=(KBENCH_V& a,                                                       \
                                const kbench_cpu::Same<KBENCH_V>& b) {                             \
    for (unsigned i = 0; i < N; ++i) a[i] = a[i] op b[i];                                          \
    return a;                                                                                      \
  }                                                                                                \
  KBENCH_VECTOR operator op(KBENCH_V a, kbench_cpu::Same<KBENCH_V> b) {                            \
    return ::operator op##=<T, N, E>(a, b);                                                        \
  }                                                                                                \
  KBENCH_VECTOR operator op(kbench_cpu::Same<T> a, KBENCH_V b) {                                   \
    return ::operator op<T, N, E>(KBENCH_V(a), b);                                                 \
  }
KBENCH_OPERATOR(+) KBENCH_OPERATOR(-) KBENCH_OPERATOR(*) KBENCH_OPERATOR(/) KBENCH_OPERATOR(%)
KBENCH_OPERATOR(&) KBENCH_OPERATOR(|) KBENCH_OPERATOR(^) KBENCH_OPERATOR(<<) KBENCH_OPERATOR(>>)
KBENCH_VECTOR operator-(HIP_vector_type<T, N, E> a) { return a *= -1; }
KBENCH_VECTOR operator~(HIP_vector_type<T, N, E> a) { return a ^= -1; }
#undef KBENCH_OPERATOR
#undef KBENCH_VECTOR
#undef KBENCH_V
template <class T, unsigned N, bool E>
bool operator==(const HIP_vector_type<T, N, E>& a, const HIP_vector_type<T, N, E>& b) {
  for (unsigned i = 0; i < N; ++i) if (a[i] != b[i]) return false;
  return true;
}

// The makers are templates only so that an unused one costs no compile time.
#define KBENCH_MAKER(T, name, N)           \
  using name##N = HIP_vector_type<T, N>;   \
  template <class U = T> constexpr HIP_vector_type<U, N> make_##name##N
#define KBENCH_VECTORS(T, name)                                           \
  KBENCH_MAKER(T, name, 1)(T x) { return {x}; }                           \
  KBENCH_MAKER(T, name, 2)(T x, T y) { return {x, y}; }                   \
  KBENCH_MAKER(T, name, 3)(T x, T y, T z) { return {x, y, z}; }           \
  KBENCH_MAKER(T, name, 4)(T x, T y, T z, T w) { return {x, y, z, w}; }
KBENCH_VECTORS(char, char) KBENCH_VECTORS(unsigned char, uchar)
KBENCH_VECTORS(short, short) KBENCH_VECTORS(unsigned short, ushort)
KBENCH_VECTORS(int, int) KBENCH_VECTORS(unsigned, uint)
KBENCH_VECTORS(long, long) KBENCH_VECTORS(unsigned long, ulong)
KBENCH_VECTORS(long long, longlong) KBENCH_VECTORS(unsigned long long, ulonglong)
KBENCH_VECTORS(float, float) KBENCH_VECTORS(double, double)
#undef KBENCH_VECTORS
#undef KBENCH_MAKER

namespace kbench_cpu {
// clang gives a vector of three the size of four.
template <class T, unsigned N> using ExtVector = HIP_vector_type<T, N == 3 ? 4 : N, true>;

template <class To, class From> To convert_vector(const From& from) {
  To to;
  for (Size i = 0; i < sizeof(To) / sizeof(to[0]); ++i) {
    to[i] = static_cast<typename To::value_type>(from[i]);
  }
  return to;
}
}  // namespace kbench_cpu
#define __builtin_convertvector(from, ...) kbench_cpu::convert_vector<__VA_ARGS__>(from)
// clang-format on
