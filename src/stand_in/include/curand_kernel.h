#pragma once

#include <cuda_runtime.h>

// Host code allocates these, so they have the device's sizes.
// clang-format off
struct alignas(8) curandStateXORWOW { unsigned char state[48]; };
struct alignas(8) curandStateMRG32k3a { unsigned char state[48]; };
struct alignas(16) curandStatePhilox4_32_10 { unsigned char state[64]; };
// clang-format on
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStateXORWOW_t = curandStateXORWOW;
using curandStateMRG32k3a_t = curandStateMRG32k3a;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;
