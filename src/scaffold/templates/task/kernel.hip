// Scaled ReLU: out[r, c] = max(x[r, c] * scale[c], 0).
// Data:   x, out [rows, cols] and scale [cols]; fp32.
// Launch: one block per row, whose threads stride along it.
#include <hip/hip_runtime.h>

constexpr int kThreads = 256;

__global__ void scaled_relu(const float* x, const float* scale, float* out, int64_t cols) {
  const int64_t start = blockIdx.x * cols;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) {
    out[start + c] = fmaxf(x[start + c] * scale[c], 0.0f);
  }
}

// kbench makes the launch. The tensors and dims of config.yaml are known here by name.
#pragma kbench launch scaled_relu<<<B, kThreads>>>(x, scale, out, D)
