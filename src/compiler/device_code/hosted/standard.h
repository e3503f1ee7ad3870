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

template <class...> using vector = kbench_host_only;
using string = kbench_host_only;

}  // namespace kbench_std
}  // namespace std
// clang-format on
