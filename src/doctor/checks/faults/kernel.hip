// The output is right, so a fault that goes unseen shows as a pass. The null pointer is an
// argument, so that no compiler can drop the write.
#include <hip/hip_runtime.h>

__global__ void fault(const float* x, float* out, int which, float* nowhere) {
  out[threadIdx.x] = 2 * x[threadIdx.x];
  if (threadIdx.x != 0) return;
  if (which == 1) *nowhere = 1.0f;
  if (which == 2) __builtin_trap();
  assert(which != 3);
}

#pragma kbench launch fault<<<1, N>>>(x, out, FAULT, nullptr)
