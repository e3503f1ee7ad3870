#pragma once

#include <kbench/cuda/core.h>

// The vector types, laid out as on the device. CUDA aligns none to more than 16 bytes.
#ifdef KBENCH_NVIDIA
#define KBENCH_ALIGNED(bytes) alignas((bytes) > 16 ? 16 : (bytes))
#else
#define KBENCH_ALIGNED(bytes) alignas(bytes)
#endif

// clang-format off
#define KBENCH_TRIPLE(name, Lane) struct name##3 { Lane x, y, z; };
#define KBENCH_VECTORS(name, Lane)                                                          \
  struct name##1 { Lane x; };                                                               \
  struct KBENCH_ALIGNED(2 * sizeof(Lane)) name##2 { Lane x, y; };                           \
  struct KBENCH_ALIGNED(4 * sizeof(Lane)) name##4 { Lane x, y, z, w; };                     \
  constexpr name##1 make_##name##1(Lane x) { return {x}; }                                  \
  constexpr name##2 make_##name##2(Lane x, Lane y) { return {x, y}; }                       \
  constexpr name##3 make_##name##3(Lane x, Lane y, Lane z) { return {x, y, z}; }            \
  constexpr name##4 make_##name##4(Lane x, Lane y, Lane z, Lane w) { return {x, y, z, w}; }
#define KBENCH_FAMILY(name, Lane) KBENCH_TRIPLE(name, Lane) KBENCH_VECTORS(name, Lane)
KBENCH_FAMILY(char, signed char)     KBENCH_FAMILY(uchar, unsigned char)
KBENCH_FAMILY(short, short)          KBENCH_FAMILY(ushort, unsigned short)
KBENCH_FAMILY(int, int)              KBENCH_VECTORS(uint, unsigned)
KBENCH_FAMILY(long, long)            KBENCH_FAMILY(ulong, unsigned long)
KBENCH_FAMILY(longlong, long long)   KBENCH_FAMILY(ulonglong, unsigned long long)
KBENCH_FAMILY(float, float)          KBENCH_FAMILY(double, double)
#undef KBENCH_FAMILY
#undef KBENCH_VECTORS
#undef KBENCH_TRIPLE
#undef KBENCH_ALIGNED
    // clang-format on
