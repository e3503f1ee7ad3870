kbench_module(emulator USES compiler)
target_link_libraries(kbench_emulator PRIVATE fmt::fmt Boost::boost nlohmann_json::nlohmann_json)
# Each loop over lanes must become vector code, in every build type, and round as it is written.
target_compile_options(kbench_emulator PRIVATE -O2 -ftree-vectorize -ffp-contract=off
                       -fno-math-errno -fno-trapping-math -fno-strict-aliasing)
