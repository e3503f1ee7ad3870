// Follows the headers of NVIDIA's toolkit.
// clang-format off
#ifdef _CUDA_STD_CSTDINT
namespace cuda::std { using ::intptr_t, ::uintptr_t, ::intmax_t, ::uintmax_t; }
#endif

#ifdef CUB_VERSION
namespace hipcub = cub;
#if CUB_VERSION >= 300000  // It dropped three functors that hipCUB and most files still have.
namespace cub {
using Sum = ::cuda::std::plus<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
}  // namespace cub
#endif
#endif
// clang-format on
