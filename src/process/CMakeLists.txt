kbench_module(process USES core)
# The library alone will do: seccomp_api.h stands in for a missing header.
find_library(KBENCH_SECCOMP_LIBRARY NAMES seccomp libseccomp.so.2 REQUIRED)
target_link_libraries(kbench_process PRIVATE fmt::fmt Boost::boost Threads::Threads "${KBENCH_SECCOMP_LIBRARY}")
# Boost looks for vfork in POSIX, which has dropped it. Linux has not.
target_compile_definitions(kbench_process PRIVATE BOOST_POSIX_HAS_VFORK=1)
