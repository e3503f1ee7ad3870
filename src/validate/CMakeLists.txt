kbench_module(validate UNHURRIED USES session)
target_link_libraries(kbench_validate PRIVATE fmt::fmt)
