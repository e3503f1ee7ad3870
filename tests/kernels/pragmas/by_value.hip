#include <hip/hip_runtime.h>

struct Job {
  bool negate;
  const float* in;
  float* out;
  int range[2];
};

__global__ void twice(Job job, float2 line) {
  const int i = job.range[0] + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < job.range[1]) job.out[i] = (job.negate ? -line.x : line.x) * job.in[i] + line.y;
}

#pragma kbench launch twice<<<1, 1>>>({false, x, out, {0, 1}}, {2, 0})
#pragma kbench launch twice<<<cdiv(N, 64), 64>>>(Job{true, x + 1, &out[1], {0, N - 1}}, \
                                                 make_float2(-2, 0))
