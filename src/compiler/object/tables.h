#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/compiler/elf_file.h"

// Asks the compiler about kernels, constants and globals: code appended to the user's defines
// tables (see device_code/tables.h), which are then read from the code object.
namespace kbench {

// How a constant is asked for. NVRTC does not fold a plain `const float`, so that goes by address.
enum class Lookup { plain, with_fallback, by_address, skipped };

// The code for each query has a file name of its own, which is how a log's errors are traced to it.
struct QueryId {
  bool is_kernel = false;
  std::size_t index = 0;
};
std::string query_file(QueryId query);
std::optional<QueryId> parse_query_file(std::string_view file);

// `lookups` has one entry per constant.
std::string with_tables(std::string_view source, const CompileRequest& request,
                        const std::vector<Lookup>& lookups);

// What the constants that are field queries need. Nothing if there are none.
std::string field_finding_code(const std::vector<NameQuery>& constants);

std::vector<Parameter> read_parameters(const ElfFile& code, std::size_t kernel);
// The variable that the request's global names. Null if it is const.
const ElfFile::Symbol* read_global(const ElfFile& code, std::size_t global);
// Unset if the name is absent, or its value is not known before the code runs.
std::optional<Value> read_constant(const ElfFile& code, std::size_t constant, ObjectTraits traits);

}  // namespace kbench
