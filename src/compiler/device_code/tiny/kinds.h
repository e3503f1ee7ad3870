// Tells tables.h which format a type holds.
enum class kbench_tiny { none, e4m3, e5m2, e4m3_fnuz, e5m2_fnuz, e8m0, fp4x2 };
template <class>
struct kbench_tiny_kind : std::integral_constant<kbench_tiny, kbench_tiny::none> {};

// clang-format off
#define KBENCH_TINY_KIND(format, Type) \
  template <> struct kbench_tiny_kind<Type> : std::integral_constant<kbench_tiny, kbench_tiny::format> {};
#define KBENCH_VENDOR_KIND(format, Type) struct Type; KBENCH_TINY_KIND(format, Type)
#define KBENCH_FP8_KINDS(vendor, format)               \
  KBENCH_VENDOR_KIND(format, vendor##_fp8_##format)    \
  KBENCH_VENDOR_KIND(format, vendor##_fp8x2_##format)  \
  KBENCH_VENDOR_KIND(format, vendor##_fp8x4_##format)
// clang-format on
