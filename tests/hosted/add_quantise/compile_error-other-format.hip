// It takes E4M3 for E5M2.
#include <hip/hip_fp8.h>

__global__ void first_bias(const __hip_fp8_e5m2* bias, unsigned char* q) { *q = bias->__x; }

#pragma kbench launch first_bias<<<1, 1>>>(bias, q)
