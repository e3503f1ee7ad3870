#pragma once

#include <string>
#include <utility>
#include <vector>

#include "kbench/core/tensor.h"

// The sizes that the suite's sources publish, recorded apart from the tasks' configs.
namespace kbench::test {

struct PublishedTask {
  std::string id;
  std::string tensors;        // A type is named unless it is the task's. `*` is a whole case.
  std::string letters;        // What each number of a case is called in `tensors`.
  std::vector<Shape> cases;   // All five; or the last alone, if it is the largest.
  std::string settings = {};  // Dims that no shape shows, the same in every listed case.
};

// clang-format off
inline std::vector<PublishedTask> published_level1() {
  const std::vector<Shape> images =
      {{4, 128, 128}, {8, 256, 256}, {16, 256, 256}, {8, 512, 512}, {16, 512, 512}};
  return {
    {"level1/square_matmul", "a[N,N] b[N,N] -> [N,N]", "N",
     {{1024}, {2048}, {3072}, {4096}, {6144}}},
    {"level1/standard_matmul", "a[M,K] b[K,N] -> [M,N]", "MKN",
     {{512, 1024, 768}, {1024, 2048, 1024}, {2048, 2048, 2048}, {2048, 4096, 2048},
      {4096, 4096, 4096}}},
    {"level1/batched_matmul", "a[B,M,K] b[B,K,N] -> [B,M,N]", "BMKN",
     {{16, 128, 256, 256}, {32, 256, 256, 512}, {64, 256, 512, 512}, {128, 256, 512, 1024},
      {128, 512, 512, 512}}},
    {"level1/matvec", "a[M,K] b[K,1] -> [M,1]", "MK",
     {{1024, 131072}, {2048, 131072}, {2048, 262144}, {4096, 131072}, {4096, 262144}}},
    {"level1/irregular_matmul", "a[M,K] b[K,N] -> [M,N]", "MKN",
     {{2048, 1537, 1024}, {4099, 1537, 2053}, {6151, 2049, 4097}, {8205, 2949, 5921},
      {5921, 4096, 3072}}},
    {"level1/tall_skinny_matmul", "a[M,K] b[K,M] -> [M,M]", "MK",
     {{8192, 16}, {16384, 16}, {32768, 32}, {65536, 16}, {32768, 64}}},
    {"level1/softmax", "x[B,D] -> [B,D]", "BD",
     {{512, 16384}, {1024, 16384}, {2048, 32768}, {4096, 32768}, {512, 131072}}},
    {"level1/gelu", "x[*] -> [*]", "",
     {{16777216}, {8192, 16384}, {256, 1024, 1024}, {32, 64, 512, 512}, {4096, 32768}}},
    {"level1/rms_norm", "x[B,64,H,W] -> [B,64,H,W]", "BHW",
     {{16, 128, 128}, {32, 128, 128}, {64, 256, 256}, {112, 256, 256}, {32, 512, 512}}},
    {"level1/layer_norm", "x[B,64,256,256] gamma[64,256,256] beta[64,256,256] -> [B,64,256,256]",
     "B", {{4}, {8}, {16}, {32}, {64}}},
    {"level1/max_pool2d", "x[B,C,H,W] -> [B,C,H-1,W-1]", "BCHW",
     {{16, 32, 256, 256}, {32, 64, 256, 256}, {32, 64, 512, 512}, {8, 16, 512, 512},
      {64, 64, 128, 128}}},
    {"level1/sum_reduction", "x[B,R,C] -> [B,1,C]", "BRC",
     {{32, 2048, 2047}, {64, 2048, 2047}, {128, 2048, 2047}, {64, 4096, 4095}, {128, 1024, 1023}}},
    {"level1/conv2d", "x[B,16,H,W] w[128,16,3,3] -> [B,128,H-2,W-2]", "BHW", images},
    {"level1/depthwise_conv2d", "x[B,64,H,W] w[64,1,3,3] -> [B,64,H-2,W-2]", "BHW", images},
    {"level1/cross_entropy", "x[B,C] label:int64[B] -> []", "BC",
     {{8192, 1024}, {16384, 2048}, {32768, 4096}, {16384, 8192}, {8192, 16384}}},
  };
}

inline std::vector<PublishedTask> published_level2() {
  const std::vector<Shape> images =
      {{32, 64, 64}, {64, 64, 64}, {128, 64, 64}, {64, 128, 128}, {128, 128, 128}};
  const auto doubling = [](std::int64_t b) {
    return std::vector<Shape>{{b}, {2 * b}, {4 * b}, {8 * b}, {16 * b}};
  };
  const std::string wide_conv = "x[B,64,H,W] w[128,64,3,3] b[128] ";
  const std::string narrow_conv = "x[B,8,H,W] w[64,8,3,3] b[64] ";
  const std::string linear8k = "x[B,8192] W[8192,8192] b[8192] ";
  const std::string linear32k = "x[B,32768] W[32768,32768] b[32768] ";
  return {
    {"level2/conv3d_softmax_maxpool_maxpool",
     "x[B,3,D,H,W] w[16,3,3,3,3] b[16] -> [B,16,(D-2)/4,(H-2)/4,(W-2)/4]", "BDHW",
     {{16, 16, 32, 32}, {32, 16, 32, 32}, {64, 16, 32, 32}, {128, 16, 32, 32}, {64, 16, 16, 16}}},
    {"level2/conv2d_instancenorm_divide", wide_conv + "-> [B,128,H-2,W-2]", "BHW", images},
    {"level2/matmul_swish_sum_groupnorm",
     "x[B,1024] W[4096,1024] b[4096] c[4096] gamma[4096] beta[4096] -> [B,4096]", "B",
     doubling(4096), "G=64"},
    {"level2/matmul_scaling_residualadd", "x[B,4096] W[4096,4096] b[4096] -> [B,4096]", "B",
     doubling(2048)},
    {"level2/conv2d_subtract_tanh_subtract_avgpool", wide_conv + "-> [B,128,(H-2)/2,(W-2)/2]",
     "BHW", images},
    {"level2/conv2d_activation_batchnorm",
     wide_conv + "gamma[128] beta[128] mean[128] var[128] -> [B,128,H-2,W-2]", "BHW",
     {{16, 64, 64}, {32, 64, 64}, {64, 64, 64}, {32, 128, 128}, {64, 128, 128}}},
    {"level2/matmul_maxpool_sum_scale", linear32k + "-> [B]", "B", doubling(32)},
    {"level2/matmul_swish_scaling", linear32k + "-> [B,32768]", "B", doubling(32)},
    {"level2/matmul_dropout_softmax", "x[B,16384] W[16384,16384] b[16384] -> [B,16384]", "B",
     doubling(64)},
    {"level2/conv2d_batchnorm_scaling",
     narrow_conv + "gamma[64] beta[64] mean[64] var[64] -> [B,64,H-2,W-2]", "BHW", images},
    {"level2/conv2d_tanh_scaling_biasadd_max", narrow_conv + "c[64,1,1] -> [B,64,(H-2)/4,(W-2)/4]",
     "BHW", {{32, 128, 128}, {64, 128, 128}, {128, 128, 128}, {64, 256, 256}, {128, 256, 256}}},
    {"level2/conv2d_groupnorm_scale_maxpool_clamp",
     narrow_conv + "gamma[64] beta[64] s[64,1,1] -> [B,64,(H-2)/4,(W-2)/4]", "BHW",
     {{16, 64, 64}, {32, 128, 128}, {64, 128, 128}, {128, 128, 128}, {64, 256, 256}},
     "groups=16"},
    {"level2/matmul_divide_gelu", linear8k + "-> [B,8192]", "B", doubling(256)},
    {"level2/matmul_avgpool_gelu_scale_max", linear8k + "-> [B]", "B", doubling(256)},
    {"level2/matmul_gelu_softmax", linear8k + "-> [B,8192]", "B", doubling(256)},
  };
}

inline std::vector<PublishedTask> published_level3() {
  const std::vector<Shape> sequences = {{16, 256}, {32, 256}, {64, 512}, {128, 512}, {16, 1024}};
  const std::string attention = "Wqkv[2304,768] bqkv[2304] Wo[768,768] bo[768] ";
  return {
    {"level3/vision_attention",
     "x[B,128,H,W] Wqkv[384,128] bqkv[384] Wo[128,128] bo[128] gamma[128] beta[128] "
     "-> [B,128,H,W]", "BHW",
     {{2, 32, 32}, {4, 32, 32}, {2, 64, 64}, {8, 32, 32}, {2, 128, 128}}, "heads=4"},
    {"level3/mingpt_causal_attention", "x[B,T,768] " + attention + "-> [B,T,768]", "BT", sequences,
     "heads=8"},
    {"level3/minigpt_block",
     "x[B,T,768] gamma1[768] beta1[768] " + attention +
     "gamma2[768] beta2[768] W1[3072,768] b1[3072] W2[768,3072] b2[768] -> [B,T,768]", "BT",
     sequences, "heads=8"},
  };
}

inline std::vector<PublishedTask> published_llm() {
  return {
    {"llm/gemm", "a[8192,8192] b[8192,28672] -> [8192,28672]", "", {{}}},
    {"llm/ragged_dot", "x[8,1024,4096] w[8,4096,14336] -> [8,1024,14336]", "", {{}}},
    {"llm/cross_entropy", "x[4096,4096] label:int32[4096] w[4096,128256] -> :fp32[]", "", {{}}},
    {"llm/flash_attention", "q[*] k[*] v[*] -> [*]", "", {{1, 32, 4096, 128}}},
    {"llm/gqa_attention",
     "q[1,128,2048,128] k[*] v[*] -> [1,2048,128,128]", "", {{1, 8, 2048, 128}}},
    {"llm/mla_attention",
     "x[*] Wqd[7168,1536] Wqu[24576,1536] Wkvd[7168,576] Wku[16384,512] Wvu[16384,512] "
     "Wo[16384,7168] -> [*]", "", {{1, 2048, 7168}}},
    {"llm/swiglu_mlp", "x[*] Wg[8192,28672] Wu[8192,28672] Wd[28672,8192] -> [*]", "",
     {{1, 2048, 8192}}},
    {"llm/sparse_moe",
     "x[1,2048,4096] logits:fp32[1,2048,8] Wg[*] Wu[*] Wd[*] -> :fp32[1,2048,4096]", "",
     {{8, 4096, 14336}}},
    {"llm/retnet_retention", "q[*] k[*] v[*] -> [*]", "", {{1, 16, 2048, 256}}},
    {"llm/mamba2_ssd", "q[*] k[*] v[*] A:fp32[1,64,2048] -> [*]", "", {{1, 64, 2048, 64}}},
  };
}

// The widths and counts are those of the model that the last case names.
inline std::vector<PublishedTask> published_serving() {
  return {
    {"serving/fp8_gemm",
     "a:fp8_e4m3[M,K] a_scales:fp32[M,K/128] b:fp8_e4m3[N,K] b_scales:fp32[N/128,K/128] bias[N] "
     "-> [M,N]", "MKN", {{4096, 16384, 7168}}},
    {"serving/mxfp4_gemm",
     "a:fp4x2[M,K/2] a_scales:e8m0[M,K/32] b:fp4x2[N,K/2] b_scales:e8m0[N,K/32] bias[N] -> [M,N]",
     "MKN", {{4096, 28672, 8192}}},
    {"serving/fp8_quantize", "x[*] -> :fp8_e4m3[*] :fp32[32768,1]", "", {{32768, 7168}}},
    {"serving/add_rms_norm", "x[*] residual[*] gain[8192] -> [*] [*]", "", {{16384, 8192}},
     "eps=1e-05"},
    {"serving/rotary_embedding",
     "q[T,128,128] k[T,8,128] positions:int64[T] table:fp32[131072,128] -> [T,128,128] [T,8,128]",
     "T", {{16384}}},
    {"serving/cache_append",
     "k[32768,16,128] v[32768,16,128] slots:int64[32768] k_cache[*] v_cache[*] -> [*] [*]", "",
     {{4096, 16, 16, 128}}},
    {"serving/paged_decode",
     "q[B,64,128] k_cache[B*S,16,8,128] v_cache[B*S,16,8,128] page_table:int32[B,S] "
     "lengths:int32[B] -> [B,64,128]", "BS", {{128, 198}}},
    {"serving/varlen_prefill",
     "q[T,64,128] k[T,8,128] v[T,8,128] starts:int32[13] -> [T,64,128]", "T", {{16374}}},
    {"serving/topk_routing", "logits[T,512] -> :fp32[T,10] :int32[T,10]", "T", {{16384}}},
    {"serving/sort_by_expert", "experts:int32[T,8] -> :int32[T*8] :int32[257]", "T", {{16384}}},
  };
}

inline std::vector<PublishedTask> published_level4() {
  return {
    {"level4/gpt2",
     "ids:int64[B,T] wte[50257,768] wpe[1024,768] gamma1[12,768] beta1[12,768] Wqkv[12,2304,768] "
     "bqkv[12,2304] Wo[12,768,768] bo[12,768] gamma2[12,768] beta2[12,768] W1[12,3072,768] "
     "b1[12,3072] W2[12,768,3072] b2[12,768] gamma[768] beta[768] -> [B,T,50257]", "BT",
     {{1, 1023}, {8, 512}, {32, 256}, {16, 1024}, {1024, 32}}, "heads=12"},
  };
}

inline std::vector<std::pair<DType, PublishedTask>> published_backward() {
  return {
    {DType::fp32,
     {"backward/layer_norm", "grad_out[B,D] x[B,D] gamma[D] mean[B,1] rstd[B,1] -> [B,D] [D] [D]",
      "BD", {{32768, 4096}}}},
    {DType::bf16,
     {"backward/cross_entropy",
      "grad_loss:fp32[B] logits[B,V] label:int64[B] lse:fp32[B] -> [B,V]", "BV", {{8192, 128256}}}},
    {DType::bf16,
     {"backward/attention", "grad_out[*] q[*] k[*] v[*] out[*] lse:fp32[1,32,4096] -> [*] [*] [*]",
      "", {{1, 32, 4096, 128}}}},
  };
}

inline std::vector<PublishedTask> published_validation() {
  return {
    {"validation/gemm", "A[M,K] B[K,N] -> [M,N]", "MNK",
     {{128, 128, 128}, {256, 256, 256}, {512, 512, 512}, {1024, 1024, 1024}, {512, 1024, 256}}},
  };
}
// clang-format on

}  // namespace kbench::test
