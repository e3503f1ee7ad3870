kbench_module(serve UNHURRIED USES importer)
target_link_libraries(kbench_serve PRIVATE fmt::fmt)
