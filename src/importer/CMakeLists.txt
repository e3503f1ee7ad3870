kbench_module(importer UNHURRIED USES session)
kbench_embed(kbench_importer import_helper_file "${CMAKE_CURRENT_SOURCE_DIR}/helper")
target_link_libraries(kbench_importer PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
