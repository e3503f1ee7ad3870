kbench_module(report USES results)
kbench_embed(kbench_report page_file "${CMAKE_CURRENT_SOURCE_DIR}/page/assets")
target_link_libraries(kbench_report PRIVATE Boost::boost fmt::fmt yaml-cpp::yaml-cpp)
