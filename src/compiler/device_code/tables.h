// Plain data that describes kernels and constants, for tables.cpp to read from the code object.
// This comes before the user's code, so that the user's macros cannot change it.
#if KBENCH_CPU
#define KBENCH_TABLE extern "C" __attribute__((used, visibility("default"))) const
#else
#define KBENCH_TABLE extern "C" __device__ const
#endif

namespace kbench_tables {

// After these come the formats of tiny/kinds.h.
enum Family : unsigned { other, real, bfloat, signed_integer, unsigned_integer, boolean, nothing };
enum Form : unsigned { by_value, pointer, const_pointer };

struct Element {
  unsigned family, size;
};

struct Parameter {
  unsigned form, size, pointee_size;
  Element element;
};

template <class Type, class... Types>
constexpr bool among = (std::is_same_v<Type, Types> || ...);

template <class Type>
__device__ constexpr Element scalar() {
  if constexpr (__is_enum(Type))
    return scalar<__underlying_type(Type)>();
  else if constexpr (among<Type, void>)
    return {nothing, 0};
  else if constexpr (among<Type, bool>)
    return {boolean, 1};
  else if constexpr (among<Type, float, double>)
    return {real, sizeof(Type)};
  else if constexpr (requires { typename Type::kbench_same_bits; })
    return scalar<typename Type::kbench_same_bits>();
  else if constexpr (among<Type, __half>)
    return {real, 2};
  else if constexpr (among<Type, __hip_bfloat16, hip_bfloat16>)
    return {bfloat, 2};
#if !KBENCH_NVIDIA && defined(__FLT16_MAX__)
  else if constexpr (among<Type, _Float16>)
    return {real, 2};
#endif
#if KBENCH_CPU || (KBENCH_AMD && __clang_major__ >= 17)
  else if constexpr (among<Type, __bf16>)
    return {bfloat, 2};
#endif
  else if constexpr (std::is_unsigned_v<Type>)
    return {unsigned_integer, sizeof(Type)};
  else if constexpr (std::is_integral_v<Type>)
    return {signed_integer, sizeof(Type)};
  else
    return {other, 0};
}

// Looks through float4 and its kin, arrays, and the compiler's own vectors.
template <class Type>
__device__ constexpr Element element() {
  if constexpr (scalar<Type>().family != other || std::is_pointer_v<Type>) {
    return scalar<Type>();
#ifdef KBENCH_TINY_KIND
  } else if constexpr (kbench_tiny_kind<Type>::value != kbench_tiny::none) {
    return {nothing + unsigned(kbench_tiny_kind<Type>::value), 1};
#endif
  } else if constexpr (
      requires { requires among<decltype(Type::x), decltype(Type::y)>; } ||
      requires { requires sizeof(Type::x) == sizeof(Type); }) {
    return scalar<std::remove_cv_t<decltype(Type::x)>>();
  } else if constexpr (!__is_class(Type) && requires(Type & lanes) { lanes[0]; }) {
    return element<std::remove_cvref_t<decltype(std::declval<Type&>()[0])>>();
  } else {
    return {other, 0};
  }
}

template <class Type>
__device__ constexpr Parameter parameter() {
  if constexpr (std::is_pointer_v<Type>) {
    using Pointee = std::remove_pointer_t<Type>;
    constexpr Element found = element<std::remove_cv_t<Pointee>>();
    return {std::is_const_v<Pointee> ? const_pointer : pointer, sizeof(Type),
            sizeof(std::conditional_t<found.size == 0, char, Pointee>), found};
  } else {
    return {by_value, sizeof(Type), 0, scalar<Type>()};
  }
}

// The last entry is a filler, since an array cannot be empty.
template <unsigned Count>
struct Parameters {
  Parameter list[Count + 1];
};

template <class Address>
struct Kernel {
  static_assert(sizeof(Address) == 0, "kbench_not_a_kernel");
};
template <class... Types>
struct Kernel<void (*)(Types...)> {
  using kbench_type = Parameters<sizeof...(Types)>;
  __device__ static constexpr kbench_type kbench_table() {
    return {{parameter<Types>()..., parameter<int>()}};
  }
};
template <class... Types>
struct Kernel<void (*)(Types...) noexcept> : Kernel<void (*)(Types...)> {};

// What a name means where the user's code does not declare it.
enum class Absent {};

// An aggregate with no call in its initialiser, so that compilers fold a plain `const float` too.
template <class Declared, class Type = std::remove_cvref_t<Declared>>
struct Constant {
  static_assert(std::is_arithmetic_v<Type> || __is_enum(Type), "kbench_not_a_number");
  static constexpr bool is_real = std::is_floating_point_v<Type>;
  using kbench_type = std::conditional_t<is_real, double, long long>;
  kbench_type value;
  unsigned long long family = among<Type, Absent> ? nothing : is_real ? real : signed_integer;
};

struct Global {
  const volatile void* address;
  unsigned long long is_writable;
};

}  // namespace kbench_tables

// The macros below are expanded after the user's own, so they use no name that a file would choose.
template <class Address>
using kbench_kernel = kbench_tables::Kernel<Address>;
template <class Declared>
using kbench_constant = kbench_tables::Constant<Declared>;
using kbench_global = kbench_tables::Global;

#define KBENCH_DESCRIBE_KERNEL(symbol, ...)                      \
  using symbol##_kernel = kbench_kernel<decltype(&__VA_ARGS__)>; \
  KBENCH_TABLE symbol##_kernel::kbench_type symbol = symbol##_kernel::kbench_table();
#define KBENCH_DESCRIBE_CONSTANT(symbol, ...)                      \
  KBENCH_TABLE kbench_constant<decltype((__VA_ARGS__))> symbol = { \
      static_cast<kbench_constant<decltype((__VA_ARGS__))>::kbench_type>(__VA_ARGS__)};
#define KBENCH_DESCRIBE_ADDRESS(symbol, name)                                    \
  static_assert(kbench_tables::among<decltype(name), const float, const double>, \
                "kbench_not_a_number");                                          \
  KBENCH_TABLE void* const symbol = &name;
// Its address is taken, so that no compiler takes its first value for its only one. clang exports a
// static variable only if host code uses it.
#if KBENCH_AMD
#define KBENCH_EXPORT(symbol, ...) \
  __host__ inline const volatile void* symbol##_use() { return &__VA_ARGS__; }
#else
#define KBENCH_EXPORT(...)
#endif
#define KBENCH_DESCRIBE_GLOBAL(symbol, ...) \
  KBENCH_EXPORT(symbol, __VA_ARGS__)        \
  KBENCH_TABLE kbench_global symbol = {&__VA_ARGS__, !std::is_const_v<decltype(__VA_ARGS__)>};

// `::name` looks here last: after the global namespace, and after the anonymous one.
namespace kbench_absent {}
namespace {
using namespace kbench_absent;
}
