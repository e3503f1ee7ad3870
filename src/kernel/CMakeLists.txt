kbench_module(kernel USES core)
target_link_libraries(kbench_kernel PRIVATE fmt::fmt Boost::boost)
