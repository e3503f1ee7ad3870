kbench_module(compiler USES process results kernel)
target_link_libraries(kbench_compiler PRIVATE fmt::fmt Boost::boost nlohmann_json::nlohmann_json
                      kbench::amd kbench::nvidia)
kbench_embed(kbench_compiler compiler_device_code "${CMAKE_CURRENT_SOURCE_DIR}/device_code")
