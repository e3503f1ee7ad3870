#pragma once

#include <kbench/cuda/narrow.h>

// The older of HIP's two types.
struct hip_bfloat16 {
  KBENCH_NARROW_MEMBERS(hip_bfloat16, data, 7, explicit)

  static hip_bfloat16 round_to_bfloat16(float value) { return hip_bfloat16(value); }
};
