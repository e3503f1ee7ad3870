// What the kernels for NVIDIA's Hopper share with the pragmas that launch them. Their code is
// compiled only where KB_HOPPER is 1, and their launches must be `if on_hopper`.
// Launch: compute_units blocks of kThreads threads, with kSharedBytes of shared memory, and
//         tensor_maps as an argument. A block stays, and takes one tile after another.
#pragma once

// Before CUDA 12.6, the instruction that sets a tensor map's strides is missing or wrong.
#if defined(__CUDA_ARCH_FEAT_SM90_ALL) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1206
#define KB_HOPPER 1
#else
#define KB_HOPPER 0
#endif

namespace kb::hopper {

constexpr bool kCompiled = KB_HOPPER;

// A group of four waves copies, and two more multiply, each for half of a tile's rows.
constexpr int kGroupThreads = 128;
constexpr int kThreads = 3 * kGroupThreads;
constexpr int kTileRows = 128;
constexpr int kSharedBytes = 227 * 1024;

// Describes a tensor to the copy engine, which reads it from global memory.
struct alignas(128) TensorMap {
  unsigned words[32];
};

struct BlockMaps {
  TensorMap at[4];
};

}  // namespace kb::hopper

#pragma kbench let on_hopper = arch("sm_90") && kb::hopper::kCompiled
#pragma kbench scratch kb::hopper::BlockMaps tensor_maps[on_hopper ? compute_units : 0]
