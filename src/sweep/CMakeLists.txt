kbench_module(sweep UNHURRIED USES tune)
target_link_libraries(kbench_sweep PRIVATE fmt::fmt Boost::boost)
