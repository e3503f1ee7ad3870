kbench_module(device USES compiler emulator)
target_link_libraries(kbench_device PRIVATE fmt::fmt Threads::Threads kbench::amd kbench::nvidia)

# The CPU device shares runtime_abi.h with the kernels. Its scheduler runs once for each GPU thread,
# so it is optimised in every build type.
target_include_directories(kbench_device PUBLIC
                           "${PROJECT_SOURCE_DIR}/src/compiler/device_code/cpu")
target_compile_options(kbench_device PRIVATE -O2)

target_link_libraries(kbench_device PRIVATE ${CMAKE_DL_LIBS})

# Boost.Context is faster, but it is a compiled library, which some GPU machines lack.
option(KBENCH_BOOST_CONTEXT "Switch fibers with Boost.Context, if it is installed" ON)
if(KBENCH_BOOST_CONTEXT)
  find_package(Boost CONFIG QUIET COMPONENTS context)
endif()
if(KBENCH_BOOST_CONTEXT AND TARGET Boost::context)
  message(STATUS "Fibers: Boost.Context")
  target_link_libraries(kbench_device PRIVATE Boost::context)
  target_compile_definitions(kbench_device PRIVATE KBENCH_WITH_BOOST_CONTEXT)
else()
  message(STATUS "Fibers: ucontext")
  # A fortified longjmp refuses to jump to another stack.
  target_compile_options(kbench_device PRIVATE -U_FORTIFY_SOURCE)
endif()
