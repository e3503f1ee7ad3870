kbench_module(doctor UNHURRIED USES session)
target_link_libraries(kbench_doctor PRIVATE fmt::fmt)
kbench_embed(kbench_doctor conformance_file "${CMAKE_CURRENT_SOURCE_DIR}/conformance")
