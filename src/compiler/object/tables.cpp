#include "tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "backend.h"
#include "kbench/compiler/fields.h"
#include "kbench/kernel/scanner.h"
#include "text.h"

namespace kbench {
namespace {

// These mirror device_code/tables.h and tiny/kinds.h.
// clang-format off
enum class Family : std::uint32_t {
  other, real, bfloat, signed_integer, unsigned_integer, boolean, nothing,
  e4m3, e5m2, e4m3_fnuz, e5m2_fnuz, e8m0, fp4x2
};
// clang-format on
enum class Form : std::uint32_t { by_value, pointer, const_pointer };

struct ParameterEntry {
  Form form;
  std::uint32_t size;
  std::uint32_t pointee_size;
  Family family;
  std::uint32_t element_size;
};

struct ConstantEntry {
  std::int64_t bits;
  std::uint64_t family;
};

struct GlobalEntry {
  std::uint64_t address;
  std::uint64_t is_writable;
};

// Bytes that are missing are zeros.
template <class Record>
Record from_bytes(std::string_view bytes) {
  Record record{};
  if (!bytes.empty()) std::memcpy(&record, bytes.data(), std::min(sizeof record, bytes.size()));
  return record;
}

std::string table_symbol(QueryId query) {
  return fmt::format("kbench_table_{}_{}", query.is_kernel ? "kernel" : "constant", query.index);
}

std::string describing_code(QueryId query, std::string_view name, const char* macro = "CONSTANT") {
  return fmt::format("#line 1 \"{}\"\nKBENCH_DESCRIBE_{}({}, {})\n", query_file(query), macro,
                     table_symbol(query), name);
}

std::optional<DType> element_type(const ParameterEntry& entry) {
  using enum DType;
  const auto of_size = [&](std::initializer_list<DType> types) -> std::optional<DType> {
    for (const DType type : types) {
      if (size_of(type) == entry.element_size) return type;
    }
    return std::nullopt;
  };
  switch (entry.family) {
    case Family::real:
      return of_size({fp16, fp32, fp64});
    case Family::bfloat:
      return bf16;
    case Family::signed_integer:
      return of_size({int8, int16, int32, int64});
    case Family::unsigned_integer:
      return of_size({uint8, uint16, uint32, uint64});
    case Family::boolean:
      return boolean;
    case Family::e4m3:
      return fp8_e4m3;
    case Family::e5m2:
      return fp8_e5m2;
    case Family::e4m3_fnuz:
      return fp8_e4m3_fnuz;
    case Family::e5m2_fnuz:
      return fp8_e5m2_fnuz;
    case Family::e8m0:
      return e8m0;
    case Family::fp4x2:
      return fp4x2;
    default:
      return std::nullopt;
  }
}

Parameter to_parameter(const ParameterEntry& entry) {
  Parameter parameter{.type = element_type(entry),
                      .points_to_void = entry.family == Family::nothing,
                      .size = entry.size};
  std::string name = parameter.points_to_void ? "void" : "struct";
  if (parameter.type) name = cpp_name(*parameter.type);
  if (entry.form == Form::by_value) {
    parameter.kind = parameter.type ? Parameter::Kind::scalar : Parameter::Kind::other;
    parameter.spelling = name;
    return parameter;
  }
  // Each library has names of its own for these.
  const bool is_tiny = parameter.type && is_tiny_float(*parameter.type);
  if (is_tiny) name = to_string(*parameter.type);
  if (parameter.type && entry.pointee_size > entry.element_size) {
    name += fmt::format("{}{}", is_tiny ? " x" : "", entry.pointee_size / entry.element_size);
  }
  parameter.kind = Parameter::Kind::pointer;
  parameter.spelling = (entry.form == Form::const_pointer ? "const " : "") + name + "*";
  return parameter;
}

// The float or double that a pointer in a cubin's data will point at once it is loaded.
std::optional<Value> read_pointee(const ElfFile& code, const ElfFile::Symbol& pointer) {
  const ElfFile::Symbol* target = code.pointee(pointer);
  if (target == nullptr) return std::nullopt;
  const std::string_view bytes = ElfFile::bytes_of(*target);
  return target->st_size == sizeof(float) ? from_bytes<float>(bytes) : from_bytes<double>(bytes);
}

std::string global_table_symbol(std::size_t global) {
  return fmt::format("kbench_table_global_{}", global);
}

}  // namespace

std::string query_file(QueryId query) {
  return fmt::format("<{} {}>", query.is_kernel ? "kernel" : "constant", query.index);
}

std::optional<QueryId> parse_query_file(std::string_view file) {
  const QueryId query{file.starts_with("<kernel"),
                      leading_number<std::size_t>(file.substr(file.find(' ') + 1))};
  return file == query_file(query) ? std::optional(query) : std::nullopt;
}

std::string with_tables(std::string_view source, const CompileRequest& request,
                        const std::vector<Lookup>& lookups) {
  constexpr std::string_view kOwnCode = "#line 1 \"<kbench>\"\n";
  // The blank line ends a last line that ends in a backslash.
  std::string text = fmt::format("{}{}{}{}\n", kOwnCode, compiler_device_code("tables.h"),
                                 field_finding_code(request.constants), source);
  for (std::size_t i = 0; i < request.kernels.size(); ++i) {
    text += describing_code({true, i}, request.kernels[i].name, "KERNEL");
  }
  for (std::size_t i = 0; i < request.globals.size(); ++i) {
    const NameQuery& global = request.globals[i];
    text += global.where.line > 0 ? line_mark(global.where) : kOwnCode;
    text += fmt::format("KBENCH_DESCRIBE_GLOBAL({}, {})\n", global_table_symbol(i), global.name);
  }
  // A fallback makes the unqualified name ambiguous from then on, so those come last.
  std::string with_fallbacks;
  for (std::size_t i = 0; i < request.constants.size(); ++i) {
    const std::string& name = request.constants[i].name;
    if (lookups[i] == Lookup::plain) text += describing_code({false, i}, name);
    if (lookups[i] == Lookup::by_address) text += describing_code({false, i}, name, "ADDRESS");
    if (lookups[i] != Lookup::with_fallback) continue;
    with_fallbacks += fmt::format(
        "#line 1 \"{3}\"\n#ifdef {0}\n{1}#else\n"
        "namespace kbench_absent {{ constexpr kbench_tables::Absent {0}{{}}; }}\n{2}#endif\n",
        name, describing_code({false, i}, name), describing_code({false, i}, "::" + name),
        query_file({false, i}));
  }
  return text.append(with_fallbacks).append(kOwnCode);
}

std::vector<Parameter> read_parameters(const ElfFile& code, std::size_t kernel) {
  const ElfFile::Symbol* symbol = code.find_symbol(table_symbol({true, kernel}));
  std::string_view bytes = symbol == nullptr ? "" : ElfFile::bytes_of(*symbol);
  if (bytes.empty()) throw MachineError("the compiler left out a kernel's parameter table");
  std::vector<Parameter> parameters;
  for (; bytes.size() > sizeof(ParameterEntry); bytes.remove_prefix(sizeof(ParameterEntry))) {
    parameters.push_back(to_parameter(from_bytes<ParameterEntry>(bytes)));
  }
  return parameters;
}

const ElfFile::Symbol* read_global(const ElfFile& code, std::size_t global) {
  const ElfFile::Symbol* table = code.find_symbol(global_table_symbol(global));
  if (table != nullptr && from_bytes<GlobalEntry>(ElfFile::bytes_of(*table)).is_writable == 0) {
    return nullptr;
  }
  const ElfFile::Symbol* variable = table == nullptr ? nullptr : code.pointee(*table);
  if (variable == nullptr) throw MachineError("the compiler left out a device variable");
  return variable;
}

Field read_field(const Value& constant) {
  const auto bits = static_cast<std::uint64_t>(std::get<std::int64_t>(constant));
  const auto byte = [bits](int at) { return static_cast<std::uint32_t>(bits >> 8 * at & 0xff); };
  return {bits >> 40, to_parameter({Form{byte(0)}, byte(4), byte(3), Family{byte(1)}, byte(2)})};
}

std::optional<Value> read_constant(const ElfFile& code, std::size_t constant, ObjectTraits traits) {
  const ElfFile::Symbol* symbol = code.find_symbol(table_symbol({false, constant}));
  if (symbol == nullptr || symbol->section == nullptr) return std::nullopt;
  if (symbol->st_size != sizeof(ConstantEntry)) return read_pointee(code, *symbol);
  if (traits.computes_on_load && (symbol->section->sh_flags & SHF_WRITE) != 0) return std::nullopt;
  const auto entry = from_bytes<ConstantEntry>(ElfFile::bytes_of(*symbol));
  const auto family = static_cast<Family>(entry.family);
  if (family == Family::real) return std::bit_cast<double>(entry.bits);
  if (family == Family::signed_integer) return entry.bits;
  return std::nullopt;
}

}  // namespace kbench
