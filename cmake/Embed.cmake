# kbench_embed(TARGET FUNCTION ROOT): compiles every file below ROOT into TARGET, as
#   std::string_view kbench::FUNCTION(std::string_view path_below_root)
#   std::vector<std::string_view> kbench::FUNCTION_names()
# Run as a script, this file writes that source, or kbench_embed_binary's.
if(CMAKE_SCRIPT_MODE_FILE AND BINARY)
  file(SHA256 "${BINARY}" hash)  # A compiler's cache does not see what the assembler includes.
  file(WRITE "${OUTPUT}" "#include <string_view>
asm(R\"(.pushsection .rodata
  .ascii \"${hash}\"
${FUNCTION}_start: .incbin \"${BINARY}\"
${FUNCTION}_end: .popsection)\");
extern \"C\" const char ${FUNCTION}_start[], ${FUNCTION}_end[];
namespace kbench {
std::string_view ${FUNCTION}() { return {${FUNCTION}_start, ${FUNCTION}_end}; }
}\n")
  return()
elseif(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE names RELATIVE "${ROOT}" "${ROOT}/*")
  list(FILTER names EXCLUDE REGEX "__pycache__")
  set(text "#include <stdexcept>\n#include <string>\n#include <string_view>\n#include <vector>\n")
  string(APPEND text "namespace kbench {\nstd::string_view ${FUNCTION}(std::string_view name) {\n")
  foreach(name IN LISTS names)
    file(READ "${ROOT}/${name}" content)
    string(APPEND text "  if (name == \"${name}\") return R\"embedded(${content})embedded\";\n")
  endforeach()
  string(APPEND text "  throw std::logic_error(\"not embedded: \" + std::string(name));\n}\n")
  list(JOIN names "\", \"" listed)
  string(APPEND text "std::vector<std::string_view> ${FUNCTION}_names() { return {\"${listed}\"}; }\n}\n")
  file(WRITE "${OUTPUT}" "${text}")
  return()
endif()

function(kbench_embed target function root)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${root}/*")
  list(FILTER files EXCLUDE REGEX "__pycache__")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.embedded.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" "-DFUNCTION=${function}" "-DOUTPUT=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${function}"
    VERBATIM)
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# kbench_embed_binary(TARGET FUNCTION BUILT): compiles the file of the target BUILT into TARGET, as
#   std::string_view kbench::FUNCTION()
function(kbench_embed_binary target function built)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.embedded.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DBINARY=$<TARGET_FILE:${built}>" "-DFUNCTION=${function}"
            "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${built} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${function}"
    VERBATIM)
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${output}")
endfunction()
