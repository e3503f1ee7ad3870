// Those of <concepts> that are about numbers.
// clang-format off
namespace std {
namespace kbench_std {

template <class A, class B> concept same_as = is_same_v<A, B>;
template <class T> concept integral = is_integral_v<T>;
template <class T> concept signed_integral = integral<T> && is_signed_v<T>;
template <class T> concept unsigned_integral = integral<T> && !signed_integral<T>;
template <class T> concept floating_point = is_floating_point_v<T>;
template <class From, class To> concept convertible_to = requires(void (*take)(To)) {
  take(kbench_std::declval<From>());
};

}  // namespace kbench_std
}  // namespace std
// clang-format on
