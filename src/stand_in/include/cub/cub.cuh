#pragma once

#include <cuda_runtime.h>
#include <kbench/cuda/unsupported.h>

// The names that outlive a kernel's body: in aliases, and in signatures.
// clang-format off
namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

struct NullType {};
struct ArgMax {};
struct ArgMin {};
template <class Key, class Value> struct KeyValuePair { Key key; Value value; };

// TempStorage has no definition, since a size that is not the device's would make a wrong launch.
#define KBENCH_COLLECTIVE(name) template <class, auto...> struct name { struct TempStorage; };
KBENCH_COLLECTIVE(BlockReduce) KBENCH_COLLECTIVE(BlockScan) KBENCH_COLLECTIVE(BlockLoad)
KBENCH_COLLECTIVE(BlockStore) KBENCH_COLLECTIVE(BlockExchange) KBENCH_COLLECTIVE(WarpReduce)
KBENCH_COLLECTIVE(WarpScan)
#undef KBENCH_COLLECTIVE
template <class Key, int Threads, int Items, class Value = NullType, auto...>
struct BlockRadixSort { struct TempStorage; };

#define KBENCH_CALL(group, name)                                                        \
  template <class... Arguments> static cudaError_t name(Arguments&&...) {               \
    kbench::stand_in::refuse_call("cub::" #group "::" #name, "which launches a library's kernels"); \
  }
#define KBENCH_REDUCTIONS(group)                                                        \
  struct group {                                                                        \
    KBENCH_CALL(group, Reduce) KBENCH_CALL(group, Sum) KBENCH_CALL(group, Min)          \
    KBENCH_CALL(group, Max) KBENCH_CALL(group, ArgMin) KBENCH_CALL(group, ArgMax)       \
  };
#define KBENCH_SORTS(group)                                                             \
  struct group {                                                                        \
    KBENCH_CALL(group, SortKeys) KBENCH_CALL(group, SortKeysDescending)                 \
    KBENCH_CALL(group, SortPairs) KBENCH_CALL(group, SortPairsDescending)               \
  };
KBENCH_REDUCTIONS(DeviceReduce) KBENCH_REDUCTIONS(DeviceSegmentedReduce)
KBENCH_SORTS(DeviceRadixSort) KBENCH_SORTS(DeviceSegmentedRadixSort)
struct DeviceScan {
  KBENCH_CALL(DeviceScan, InclusiveSum) KBENCH_CALL(DeviceScan, InclusiveScan)
  KBENCH_CALL(DeviceScan, ExclusiveSum) KBENCH_CALL(DeviceScan, ExclusiveScan)
};
#undef KBENCH_SORTS
#undef KBENCH_REDUCTIONS
#undef KBENCH_CALL

}  // namespace cub
// clang-format on
