// Right: a C launcher that takes fp8 as bytes. `eager` launches for no rows too.
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cstring>

#include "add.h"

extern "C" void eager(const float* x, float* residual, const void* bias, void* q, int T, int D) {
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  const auto launch = [&](auto* out) {
    using Fp8 = std::remove_pointer_t<decltype(out)>;
    add<Fp8><<<T, 64>>>(x, residual, static_cast<const Fp8*>(bias), out, D, D + 3, D + 5);
  };
  if (std::strncmp(device.gcnArchName, "gfx942", 6) == 0) {
    launch(static_cast<__hip_fp8_e4m3_fnuz*>(q));
  } else {
    launch(static_cast<__hip_fp8_e4m3*>(q));
  }
}

extern "C" void solve(const float* x, float* residual, const unsigned char* bias, unsigned char* q,
                      int T, int D) {
  if (T > 0) eager(x, residual, bias, q, T, D);
}
