#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elf_file.h"
#include "kbench/compiler/compiler.h"

// Asks the compiler about kernels and constants: code appended to the user's defines tables (see
// device_code/tables.h), which are then read from the code object.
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

std::vector<Parameter> read_parameters(const ElfFile& code, std::size_t kernel);
// Unset if the name is absent, or its value is not known before the code runs.
std::optional<Value> read_constant(const ElfFile& code, std::size_t constant, Platform platform);

}  // namespace kbench
