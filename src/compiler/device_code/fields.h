// Finds the fields of a kernel's parameter by their positions, for object/fields.cpp. It follows
// tables.h, in a compile that asks for one.
namespace kbench_fields {

template <unsigned Index, class First, class... Rest>
struct At : At<Index - 1, Rest...> {};
template <class First, class... Rest>
struct At<0, First, Rest...> {
  using Type = std::remove_cv_t<First>;
};

template <class... Types>
struct Fields {
  template <unsigned Index>
  using Type = typename At<Index, Types...>::Type;
  long long offset[sizeof...(Types)];
};

// Each count that is asked for gets a specialisation, whose `of` gives a struct's Fields.
template <unsigned Count>
struct Unpack;

#if KBENCH_NVIDIA
// As NVRTC's own offsetof works.
#define KBENCH_BIND_FIELDS(...) auto& [__VA_ARGS__] = *(Whole*)0
#define KBENCH_FIELD_OFFSET(field) static_cast<long long>(__INTADDR__(&field))
#else
// A constant expression cannot subtract a field's address, but it can compare it with a byte's.
template <class Whole>
struct Overlay {
  __device__ constexpr Overlay() : bytes{} {}
  __device__ constexpr long long find(const volatile void* field) {
    while (field != &bytes[offset]) ++offset;
    return offset;
  }

  union {
    char bytes[sizeof(Whole)];
    Whole whole;
  };
  long long offset = 0;
};
#define KBENCH_BIND_FIELDS(...) \
  Overlay<Whole> overlay;       \
  auto& [__VA_ARGS__] = overlay.whole
#define KBENCH_FIELD_OFFSET(field) overlay.find(&field)
#endif

template <class Found>
struct Located {
  using Type = Found;
  long long offset;
};

template <class Whole>
__device__ constexpr unsigned lanes() {
  using kbench_tables::among;
  if constexpr (requires { requires among<decltype(Whole::x), decltype(Whole::w)>; }) return 4;
  if constexpr (requires { requires among<decltype(Whole::x), decltype(Whole::z)>; }) return 3;
  if constexpr (requires { requires among<decltype(Whole::x), decltype(Whole::y)>; }) return 2;
  return 1;
}

template <unsigned Count, unsigned Index>
struct Step {
  template <class Whole>
  __device__ static constexpr auto into() {
    if constexpr (Count == 0) {
      static_assert(__is_trivially_constructible(Whole));
      return Located<Whole>{0};
    } else if constexpr (!__is_class(Whole)) {
      static_assert(!std::is_pointer_v<Whole>);
      using Element = std::remove_cvref_t<decltype(std::declval<Whole&>()[0])>;
      static_assert(sizeof(Whole) == Count * sizeof(Element));
      return Located<Element>{Index * sizeof(Element)};
    } else if constexpr (!__is_aggregate(Whole)) {
      // A constructor may do anything with its arguments, but a vector's does not.
      static_assert(lanes<Whole>() == Count && sizeof(Whole) == Count * sizeof(Whole::x));
      return Located<std::remove_cv_t<decltype(Whole::x)>>{Index * sizeof(Whole::x)};
    } else {
      constexpr auto fields = Unpack<Count>::template of<Whole>();
      return Located<typename decltype(fields)::template Type<Index>>{fields.offset[Index]};
    }
  }
};

// The bytes of a kbench_tables::Parameter, and above them the offset.
template <class Type>
__device__ constexpr long long describe() {
  constexpr kbench_tables::Parameter found = kbench_tables::parameter<Type>();
  return found.form | found.element.family << 8 | found.element.size << 16 |
         (found.pointee_size & 0xffLL) << 24 | (found.size & 0xffLL) << 32;
}

template <class Type, class First, class... Rest>
__device__ constexpr long long describe() {
  constexpr auto field = First::template into<Type>();
  return (field.offset << 40) + describe<typename decltype(field)::Type, Rest...>();
}

template <class Kernel, unsigned Index, class... Steps>
struct Field;
template <class... Types, unsigned Index, class... Steps>
struct Field<void (*)(Types...), Index, Steps...> {
  static constexpr long long value = describe<typename At<Index, Types...>::Type, Steps...>();
};
template <class... Types, unsigned Index, class... Steps>
struct Field<void (*)(Types...) noexcept, Index, Steps...>
    : Field<void (*)(Types...), Index, Steps...> {};

}  // namespace kbench_fields
