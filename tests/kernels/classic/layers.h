// Plain layers, with a thread for each result or row. Each takes the number of those first.
#pragma once

#include "formulas.h"

enum class Then { kNothing, kSwish, kTanh, kGeluTanh };

__device__ inline float activated(float z, Then then) {
  if (then == Then::kSwish) return z / (1 + __expf(-z));
  if (then == Then::kTanh) return hyperbolic_tangent(z);
  if (then == Then::kNothing) return z;
  return z * (1 + hyperbolic_tangent(0.79788456f * (z + 0.044715f * z * z * z))) / 2;
}

// out = then(x * w^T + bias) + addend, which repeats after `period` elements.
template <Then kThen>
__global__ void linear(long count, const float* x, const float* w, const float* bias,
                       const float* addend, long period, float* out, long k, long n) {
  const long i = thread_index();
  if (i >= count) return;
  float z = bias[i % n];
  for (long j = 0; j < k; ++j) z += loaded(x[i / n * k + j]) * w[i % n * k + j];
  out[i] = activated(z, kThen) + (addend ? addend[i % period] : 0);
}

// swish(x * gate) times x * up, for one column of each.
__device__ inline float gated(const Bf16* x, const Bf16* gate, const Bf16* up, long k, long n) {
  const auto dot = [&](const Bf16* w) {
    return stored<kFused>(
        Sequential::sum(k, [&](long j) { return loaded(x[j]) * float(w[j * n]); }));
  };
  return stored<kFused>(activated(dot(gate), Then::kSwish) * dot(up));
}

// 3 x 3, or 3 x 3 x 3 if the depth is above 1.
__global__ void convolve(long count, const float* x, const float* w, const float* bias, float* out,
                         long channels, long filters, long depth, long height, long width) {
  const long i = thread_index();
  if (i >= count) return;
  const long taps = depth > 1 ? 27 : 9, layers = depth > 1 ? depth - 2 : 1;
  const long row = i / (width - 2), layer = row / (height - 2), plane = layer / layers;
  x +=
      ((plane / filters * channels * depth + layer % layers) * height + row % (height - 2)) * width;
  float z = bias ? bias[plane % filters] : 0;
  for (long c = 0; c < channels; ++c) {
    for (long t = 0; t < taps; ++t) {
      z += loaded(x[((c * depth + t / 9) * height + t / 3 % 3) * width + i % (width - 2) + t % 3]) *
           w[(plane % filters * channels + c) * taps + t];
    }
  }
  out[i] = z;
}

// Of rows of n values. `run` adjacent values share each of the `gains` gammas and betas.
__global__ void normalize(long count, const float* x, const float* gamma, const float* beta,
                          float* out, long n, long run, long gains) {
  const long r = thread_index();
  if (r >= count) return;
  const Statistics of = statistics_of(x + r * n, n);
  const float scale = rsqrtf(of.variance + EPSILON);
  for (long i = r * n; i < (r + 1) * n; ++i) {
    const float z = kFused ? fmaf(x[i], scale, -of.mean * scale) : (x[i] - of.mean) * scale;
    out[i] = gamma ? z * gamma[i / run % gains] + beta[i / run % gains] : z / 2;
  }
}

// In place, over the middle axis of [count / inner, n, inner].
__global__ void softmax(long count, float* z, long n, long inner) {
  const long r = thread_index();
  if (r >= count) return;
  z += r / inner * n * inner + r % inner;
  const float shift = log_sum(n, [&](long j) { return z[j * inner]; });
  for (long j = 0; j < n; ++j) z[j * inner] = exponential(z[j * inner], shift);
}

template <class Label>
__global__ void add_losses(long count, const float* z, const Label* label, float* out, long n) {
  const long r = thread_index();
  if (r >= count) return;
  z += r * n;
  atomicAdd(out, (log_sum(n, [&](long j) { return z[j]; }) - z[label[r]]) / count);
}

// The maximum of term(plane, index) over the 4 x 4 (x 4) window that starts at a result's place
// times `stride`, less `pad`.
template <class Term>
__device__ float pooled(long i, long depth, long height, long width, int stride, int pad,
                        Term term) {
  const auto places = [&](long size) { return (size + 2 * pad - 4) / stride + 1; };
  const long layers = depth > 1 ? places(depth) : 1, rows = places(height), cols = places(width);
  const long plane = i / (layers * rows * cols);
  return maximum(depth > 1 ? 64 : 16, [&](long t) {
    const long layer = i / (rows * cols) % layers * stride + t / 16;
    const long row = i / cols % rows * stride - pad + t / 4 % 4;
    const long col = i % cols * stride - pad + t % 4;
    if (row < 0 || row >= height || col < 0 || col >= width) return -INFINITY;
    return term(plane, ((plane * depth + layer) * height + row) * width + col);
  });
}

__global__ void max_pool(long count, const float* x, float* out, long depth, long height,
                         long width, int stride, int pad) {
  const long i = thread_index();
  if (i >= count) return;
  out[i] = pooled(i, depth, height, width, stride, pad, [&](long, long at) { return x[at]; });
}
