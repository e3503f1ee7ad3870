// The real headers of all that portable.h stands in for.
// clang-format off
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <algorithm>
#include <bit>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>

namespace std {
template <class T, class... Ts> constexpr bool kbench_among = (is_same_v<remove_cv_t<T>, Ts> || ...);
}

#if !KBENCH_HIP_HEADERS
// What clang's own wrapper of <new> would add.
__device__ inline void* operator new(size_t, void* at) noexcept { return at; }
__device__ inline void* operator new[](size_t, void* at) noexcept { return at; }
__device__ inline void operator delete(void*, void*) noexcept {}
__device__ inline void operator delete[](void*, void*) noexcept {}
#endif
// clang-format on
