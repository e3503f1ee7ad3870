#pragma once

#include <cuda_runtime.h>

// The names that outlive a kernel's body: in aliases, and in signatures.
namespace cooperative_groups {

class thread_group {};
class thread_block : public thread_group {};
class coalesced_group : public thread_group {};
class grid_group : public thread_group {};
class cluster_group : public thread_group {};
template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {};

// clang-format off
template <class Type> struct plus {};
template <class Type> struct less {};
template <class Type> struct greater {};
// clang-format on

thread_block this_thread_block();
grid_group this_grid();
coalesced_group coalesced_threads();
template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent);

}  // namespace cooperative_groups
