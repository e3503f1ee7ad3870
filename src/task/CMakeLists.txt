kbench_module(task USES results)
target_link_libraries(kbench_task PRIVATE fmt::fmt yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)
