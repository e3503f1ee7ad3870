kbench_module(core)
target_link_libraries(kbench_core PRIVATE Boost::boost fmt::fmt OpenSSL::Crypto ${CMAKE_DL_LIBS})
