kbench_module(results USES core)
target_link_libraries(kbench_results PRIVATE fmt::fmt PUBLIC nlohmann_json::nlohmann_json)
