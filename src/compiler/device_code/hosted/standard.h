// What else of the standard library such files use in device code, or name in declarations.
// clang-format off
// With glibc's widths, so that a struct has the same layout in both halves.
#define KBENCH_INTEGER(name, type)         \
  typedef signed type int_##name##_t;      \
  typedef unsigned type uint_##name##_t;   \
  namespace std { using ::int_##name##_t, ::uint_##name##_t; }
KBENCH_INTEGER(least8, char) KBENCH_INTEGER(least16, short) KBENCH_INTEGER(least32, int)
KBENCH_INTEGER(least64, long) KBENCH_INTEGER(fast8, char) KBENCH_INTEGER(fast16, long)
KBENCH_INTEGER(fast32, long) KBENCH_INTEGER(fast64, long)
#undef KBENCH_INTEGER

namespace std {
namespace kbench_std {

template <class T, size_t N> struct array {
  using value_type = T;
  T elements[N > 0 ? N : 1];

  __device__ constexpr T& operator[](size_t i) { return elements[i]; }
  __device__ constexpr const T& operator[](size_t i) const { return elements[i]; }
  __device__ constexpr T* data() { return elements; }
  __device__ constexpr const T* data() const { return elements; }
  __device__ constexpr T* begin() { return elements; }
  __device__ constexpr const T* begin() const { return elements; }
  __device__ constexpr T* end() { return elements + N; }
  __device__ constexpr const T* end() const { return elements + N; }
  __device__ constexpr size_t size() const { return N; }
};

template <class A, class B> struct pair {
  A first{};
  B second{};

  pair() = default;
  __device__ constexpr pair(const A& a, const B& b) : first(a), second(b) {}
};
template <class A, class B> __device__ constexpr pair<A, B> make_pair(A a, B b) { return {a, b}; }

template <class T, T... Values> struct integer_sequence {
  __device__ static constexpr size_t size() { return sizeof...(Values); }
};
template <size_t... Values> using index_sequence = integer_sequence<size_t, Values...>;
template <class T, size_t N, T... Values>
struct kbench_count : kbench_count<T, N - 1, T(N - 1), Values...> {};
template <class T, T... Values>
struct kbench_count<T, 0, Values...> : type_identity<integer_sequence<T, Values...>> {};
template <class T, T N> using make_integer_sequence = typename kbench_count<T, N>::type;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;

template <class...> using vector = kbench_host_only;
using string = kbench_host_only;

}  // namespace kbench_std
}  // namespace std
// clang-format on
