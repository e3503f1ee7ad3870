#pragma once

#include <kbench/cuda/core.h>

// What the splitter leaves in a host half, in place of kernels and their launches.
#pragma GCC visibility push(default)
namespace kbench::stand_in {

using Size = decltype(sizeof 0);

// For the next kernel that is called. Its arguments may make launches of their own.
struct LaunchConfiguration {
  LaunchConfiguration(dim3 blocks, dim3 threads, Size bytes);
  LaunchConfiguration(const LaunchConfiguration&) = delete;
  ~LaunchConfiguration();

  dim3 grid;
  dim3 block;
  Size shared_bytes;
  const LaunchConfiguration* outer;
};

struct LaunchArgument {
  const void* bytes;
  Size size;
};

// The arguments end with one of no size.
void launch(const void* inside_twin, const LaunchArgument* arguments);

// Padding may hold an old address, which the recorder would take for a pointer.
template <class Type>
struct WithoutPadding {
  explicit WithoutPadding(const Type& value) {
    __builtin_memcpy(bytes, (const void*)__builtin_addressof(value), sizeof bytes);
    if constexpr (__is_class(Type) || __is_union(Type)) {
      if constexpr (__is_trivially_copyable(Type)) __builtin_clear_padding((Type*)bytes);
    }
  }

  alignas(Type) unsigned char bytes[sizeof(Type)];
};

template <class... Types>
void launch_copies(const void* inside_twin, const Types&... copies) {
  const LaunchArgument arguments[] = {{copies.bytes, sizeof copies.bytes}..., {}};
  launch(inside_twin, arguments);
}

template <class... Types>
[[gnu::noinline]] void launch_caller(const Types&... values) {
  launch_copies(__builtin_return_address(0), WithoutPadding<Types>(values)...);
}

}  // namespace kbench::stand_in
#pragma GCC visibility pop

// Stands for <<<...>>>. Its name is as short as it must be for a launch to keep its columns.
inline kbench::stand_in::LaunchConfiguration _K(dim3 grid, dim3 block,
                                                kbench::stand_in::Size shared_bytes = 0,
                                                cudaStream_t = nullptr) {
  return {grid, block, shared_bytes};
}

#define KBENCH_LAUNCH(kernel, grid, block, shared_bytes, stream, ...) \
  (_K(grid, block, shared_bytes, stream), kernel(__VA_ARGS__))

// The label marks each instance of a kernel in the symbol table.
#define KBENCH_TWIN(number)                        \
  asm volatile("kbench_twin." #number ".%=:" : :); \
  ::kbench::stand_in::launch_caller

// Those for which a vector has room.
#define KBENCH_LANES(count) ((count) == 3 ? 4 : (count))

#define KBENCH_NOT_FOR_HOST __attribute__((error("host code cannot call a __device__ function")))
