kbench_module(tune UNHURRIED USES importer)
target_link_libraries(kbench_tune PRIVATE fmt::fmt)
