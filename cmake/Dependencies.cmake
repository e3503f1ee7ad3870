# The compiler and the libraries that come from the system's packages.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "kbench needs g++ 12 or later, not ${CMAKE_CXX_COMPILER_VERSION}. "
                      "scripts/build.sh finds or installs one.")
endif()

find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)  # Its headers alone will do.
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)  # Before 0.8 the target had no namespace.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
