#include "kbench/compiler/compiler.h"

#include <fmt/format.h>

#include <algorithm>

#include "cache/cached_translation.h"
#include "includes.h"
#include "kbench/compiler/elf_file.h"
#include "log/diagnostics.h"
#include "log/missing_libraries.h"
#include "object/globals.h"
#include "object/tables.h"
#include "text.h"

namespace kbench {
namespace {

Backend backend_for(Platform platform) {
  if (platform == Platform::amd) return hiprtc_backend();
  return platform == Platform::nvidia ? nvrtc_backend() : host_backend();
}

bool names_half_types(const CompileRequest& request, const ScannedText& source) {
  const auto names_one = [](std::string_view text) {
    return contains(text, "half") || contains(text, "bfloat");
  };
  const auto asks_for_one = [&](const NameQuery& query) { return names_one(query.name); };
  return source.mentions("half") || source.mentions("bfloat") ||
         std::ranges::any_of(request.kernels, asks_for_one) ||
         std::ranges::any_of(request.constants, asks_for_one) ||
         std::ranges::any_of(request.defines,
                             [&](const auto& define) { return names_one(define.second); });
}

std::vector<Lookup> first_lookups(const std::vector<NameQuery>& constants) {
  std::vector<Lookup> lookups;
  for (const NameQuery& query : constants) {
    const bool is_plain = std::ranges::all_of(query.name, is_name_part);
    lookups.push_back(query.may_be_absent && is_plain ? Lookup::with_fallback : Lookup::plain);
  }
  return lookups;
}

// A name that need not be a constant may turn out to be a type, a function or a macro with
// arguments, which only a failed compile shows. Returns whether another is worth trying.
bool relax_lookups(std::vector<Lookup>& lookups, const std::vector<LogEntry>& log,
                   const CompileRequest& request, const ScannedText& source,
                   const Backend& backend) {
  const std::vector<Lookup> tried = lookups;
  for (const LogEntry& entry : log) {
    const std::optional<QueryId> query = failed_query(entry, request, source);
    if (!query || query->is_kernel || lookups[query->index] != tried[query->index]) continue;
    Lookup& lookup = lookups[query->index];
    const std::string& message = entry.main.message;
    if (!backend.folds_const_floats && lookup != Lookup::by_address &&
        contains(message, "dynamic initialization")) {
      lookup = Lookup::by_address;
    } else if (lookup == Lookup::with_fallback && contains(message, "ambiguous")) {
      // `using namespace` put the user's name on a level with the fallback.
      lookup = Lookup::plain;
    } else if (request.constants[query->index].may_be_absent) {
      lookup = Lookup::skipped;
    }
  }
  return lookups != tried;
}

Compilation read_code(Translated translated, const CompileRequest& request,
                      const ScannedText& source, ObjectTraits traits) {
  Compilation compilation;
  CodeObject code;
  const ElfFile elf(translated.binary);
  for (std::size_t i = 0; i < request.kernels.size(); ++i) {
    code.kernels.push_back(
        {translated.symbols.at(i), read_parameters(elf, i), translated.resources.at(i)});
    code.kernels.back().resources.name = request.kernels[i].name;
  }
  for (std::size_t i = 0; i < request.constants.size(); ++i) {
    if (const std::optional<Value> value = read_constant(elf, i, traits)) {
      compilation.constants[request.constants[i].name] = *value;
    } else if (!request.constants[i].may_be_absent) {
      compilation.diagnostics.push_back(not_a_constant(request.constants[i]));
    }
  }
  if (request.has_host_half) {
    code.globals = list_globals(elf, request, source, traits);
  } else if (std::optional<Diagnostic> error = check_globals(elf, source, traits)) {
    compilation.diagnostics.push_back(std::move(*error));
  }
  if (compilation.diagnostics.empty()) {
    code.binary = std::move(translated.binary);
    compilation.code = std::move(code);
  }
  return compilation;
}

}  // namespace

Compilation compile(const CompileRequest& request) {
  const Backend backend = backend_for(request.target.platform);
  const ScannedText source(request.source);
  const std::string users_code = without_includes(source, request.has_host_half);
  const Headers headers = headers_for(request, source);
  Translation translation{"",
                          request.defines,
                          request.options,
                          request.kernels,
                          request.target,
                          headers.need_half || names_half_types(request, source),
                          request.has_host_half,
                          headers};
  std::vector<Lookup> lookups = first_lookups(request.constants);
  Translated translated;
  std::vector<LogEntry> log;
  do {
    translation.source = with_tables(users_code, request, lookups);
    translated = translate_with_cache(backend, translation);
    log = parse_log(translated.log);
  } while (translated.binary.empty() && relax_lookups(lookups, log, request, source, backend));

  std::vector<Diagnostic> diagnostics = explain(log, request, source);
  if (translated.binary.empty()) {
    if (diagnostics.empty() || diagnostics.front().severity != "error") {
      throw MachineError(fmt::format("{} failed without naming an error: {}",
                                     backend.describe().version, translated.log.substr(0, 1000)));
    }
    check_for_missing_library(diagnostics.front(), headers, request);
    return {.diagnostics = std::move(diagnostics)};
  }
  Compilation compilation = read_code(std::move(translated), request, source, backend.objects);
  compilation.diagnostics.insert(compilation.diagnostics.end(), diagnostics.begin(),
                                 diagnostics.end());
  return compilation;
}

std::vector<Diagnostic> explain_log(std::string_view log, std::string_view source) {
  return explain(parse_log(log), {}, ScannedText(source));
}

const std::vector<std::string>& compiler_options() {
  static const std::vector<std::string> options{"fast-math", "no-fma"};
  return options;
}

CompilerInfo describe_compiler(Platform platform) { return backend_for(platform).describe(); }

}  // namespace kbench
