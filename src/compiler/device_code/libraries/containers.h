// Of <array> and <utility>.
// clang-format off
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
  __device__ constexpr T& front() { return elements[0]; }
  __device__ constexpr const T& front() const { return elements[0]; }
  __device__ constexpr T& back() { return elements[N - 1]; }
  __device__ constexpr const T& back() const { return elements[N - 1]; }
  __device__ constexpr size_t size() const { return N; }
  __device__ constexpr void fill(const T& value) { for (T& element : *this) element = value; }
};
template <class T, class... Rest> array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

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

}  // namespace kbench_std
}  // namespace std
// clang-format on
