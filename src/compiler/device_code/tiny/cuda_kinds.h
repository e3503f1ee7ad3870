// The types of <cuda_fp8.h>, be it the toolkit's or kbench's.
KBENCH_FP8_KINDS(__nv, e4m3)
KBENCH_FP8_KINDS(__nv, e5m2)
#if KBENCH_NVIDIA
KBENCH_FP8_KINDS(__nv, e8m0)
#endif
