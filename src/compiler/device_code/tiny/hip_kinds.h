// The types of <hip/hip_fp8.h>, be it the machine's or kbench's.
KBENCH_FP8_KINDS(__hip, e4m3)
KBENCH_FP8_KINDS(__hip, e5m2)
KBENCH_FP8_KINDS(__hip, e4m3_fnuz)
KBENCH_FP8_KINDS(__hip, e5m2_fnuz)
