// Plain attention, with a thread for each query.
#pragma once

#include "formulas.h"

struct Strides {
  long batch, head, position;
};

// `group` query heads share a key and value head.
template <class T>
__global__ void attend(long count, const T* q, const T* k, const T* v, T* out, Strides of_q,
                       Strides of_kv, Strides of_out, long heads, long group, long positions,
                       long width, bool causal) {
  const long r = thread_index();
  if (r >= count) return;
  const long query = r % positions, head = r / positions % heads, batch = r / positions / heads;
  q += batch * of_q.batch + head * of_q.head + query * of_q.position;
  out += batch * of_out.batch + head * of_out.head + query * of_out.position;
  const auto of_key = [&](const T* tensor, long key, long j) {
    return loaded(
        tensor[batch * of_kv.batch + head / group * of_kv.head + key * of_kv.position + j]);
  };
  const float scale = rsqrtf(width);
  const auto score = [&](long key) {
    float sum = Sequential::sum(width, [&](long j) { return loaded(q[j]) * of_key(k, key, j); });
    if (!kFused) sum *= scale;
    return causal && key > query ? MASKED(sum) : sum;
  };
  const float peak = maximum(positions, score);
  float mixed[128] = {};
  float total = 0;
  for (long key = 0; key < positions; ++key) {
    const float weight = exponential(score(key), peak, kFused ? scale : 1);
    total += weight;
    for (long j = 0; j < width; ++j) {
      mixed[j] += (kFused ? float(T(weight)) : weight) * of_key(v, key, j);
    }
  }
  for (long j = 0; j < width; ++j) out[j] = T(mixed[j] / total);
}

// Retention if there are no gates, and else Mamba-2's state space duality.
__global__ void attend_with_decay(long count, const Bf16* q, const Bf16* k, const Bf16* v,
                                  const float* gates, Bf16* out, long heads, long positions,
                                  long width) {
  const long r = thread_index();
  if (r >= count) return;
  const long first = r - r % positions;
  const auto log_gate = [&](long at) {
    return gates ? logf(1 / (1 + __expf(-gates[at])) + GATE_FLOOR)
                 : log1pf(-exp2f(-5.0f - r / positions % heads));
  };
  const float whole = Sequential::sum(r - first + 1, [&](long j) { return log_gate(first + j); });
  float mixed[256] = {};
  float total = 0, running = 0;
  for (long key = first; key <= r; ++key) {
    running += log_gate(key);
    const float weight = __expf(whole - running) * Sequential::sum(width, [&](long j) {
                           return loaded(q[r * width + j]) * loaded(k[key * width + j]);
                         });
    total += gates ? weight : fabsf(weight);
    for (long j = 0; j < width; ++j)
      mixed[j] += stored<kFused>(weight) * loaded(v[key * width + j]);
  }
  for (long j = 0; j < width; ++j) out[r * width + j] = Bf16(mixed[j] / fmaxf(fabsf(total), 1));
}
