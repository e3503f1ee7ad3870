kbench_module(judge USES plan device reference)
target_link_libraries(kbench_judge PRIVATE fmt::fmt)
kbench_embed(kbench_judge check_device_code "${CMAKE_CURRENT_SOURCE_DIR}/check/kernels")
kbench_embed(kbench_judge timing_device_code "${CMAKE_CURRENT_SOURCE_DIR}/timing/kernels")
# The judge's kernels are compiled here too, for the CPU device.
target_compile_options(kbench_judge PRIVATE -Wno-unknown-pragmas -fno-strict-aliasing)
