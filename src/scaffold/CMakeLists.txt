kbench_module(scaffold UNHURRIED USES session report)
target_link_libraries(kbench_scaffold PRIVATE fmt::fmt)
kbench_embed(kbench_scaffold template_file "${CMAKE_CURRENT_SOURCE_DIR}/templates")
