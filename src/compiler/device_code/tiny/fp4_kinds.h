// The packed types of the vendor's own fp4 header.
#if KBENCH_NVIDIA
KBENCH_VENDOR_KIND(fp4x2, __nv_fp4x2_e2m1)
KBENCH_VENDOR_KIND(fp4x2, __nv_fp4x4_e2m1)
#else
KBENCH_VENDOR_KIND(fp4x2, __hip_fp4x2_e2m1)
KBENCH_VENDOR_KIND(fp4x2, __hip_fp4x4_e2m1)
#endif
