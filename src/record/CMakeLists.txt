kbench_module(record USES plan reference)
target_link_libraries(kbench_record PRIVATE fmt::fmt Boost::boost nlohmann_json::nlohmann_json)
target_compile_options(kbench_record PRIVATE -O1)  # Its time goes into compilers and host code.
kbench_embed(kbench_record record_python_file "${CMAKE_CURRENT_SOURCE_DIR}/python")
# Where the real headers were, which judge a file that the stand-in refuses.
target_compile_definitions(kbench_record PRIVATE "KBENCH_REAL_TORCH=\"${KBENCH_TORCH_INCLUDE}\""
                           "KBENCH_REAL_CUDA=\"${KBENCH_CUDA_INCLUDE}\""
                           "KBENCH_REAL_HIP=\"${KBENCH_HIP_INCLUDE}\"")
