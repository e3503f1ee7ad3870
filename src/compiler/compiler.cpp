#include "kbench/compiler/compiler.h"

#include <fmt/format.h>

#include <algorithm>

#include "adapt/dialect.h"
#include "adapt/own_names.h"
#include "cache/cached_translation.h"
#include "includes.h"
#include "kbench/compiler/elf_file.h"
#include "log/constant_warp_size.h"
#include "log/diagnostics.h"
#include "log/missing_libraries.h"
#include "log/missing_standard.h"
#include "log/second_opinion.h"
#include "machine/header_errors.h"
#include "machine/routes.h"
#include "object/globals.h"
#include "object/tables.h"
#include "rtc/checked_build.h"
#include "text.h"

namespace kbench {
namespace {

// A compiler stops after so many errors, so one adaptation may uncover the need for another.
constexpr int kMostAdaptations = 6;

struct Attempt {
  Compilation compilation;
  bool is_refused_by_stand_in = false;
  std::optional<std::string> with_const_tables;  // If only the limit on globals is in the way.
  Headers headers;
};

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

Attempt read_code(Translated translated, const CompileRequest& request, const ScannedText& source,
                  ObjectTraits traits) {
  Attempt attempt;
  Compilation& compilation = attempt.compilation;
  CodeObject code{.wave_size = request.target.wave_size};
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
    attempt.with_const_tables = with_const_tables(elf, source, traits);
  }
  if (compilation.diagnostics.empty()) {
    code.binary = std::move(translated.binary);
    compilation.code = std::move(code);
  }
  return attempt;
}

Attempt compile_as_written(const CompileRequest& request, Route route) {
  const Backend backend = backend_for(request.target.platform);
  const ScannedText source(request.source);
  const Headers headers = headers_for(request, source, route);
  const std::string users_code = with_chosen_includes(source, request, headers);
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

  if (headers.machine) trace_header_errors(log, source, *headers.machine);
  std::vector<Diagnostic> diagnostics = explain(log, request, source);
  if (translated.binary.empty()) {
    if (diagnostics.empty() || diagnostics.front().severity != "error") {
      throw MachineError(fmt::format("{} failed without naming an error: {}",
                                     backend.describe().version, translated.log.substr(0, 1000)));
    }
    return {
        {.diagnostics = std::move(diagnostics)}, translated.is_refused_by_stand_in, {}, headers};
  }
  Attempt attempt = read_code(std::move(translated), request, source, backend.objects);
  attempt.headers = headers;
  // Host code may set globals, of which a second build would have its own.
  if (std::optional<CodeObject>& code = attempt.compilation.code; code && code->globals.empty()) {
    code->checked = build_with_checked_indices(backend, translation, source);
  }
  std::ranges::move(diagnostics, std::back_inserter(attempt.compilation.diagnostics));
  if (auto warning = warn_of_constant_warp_size(source, request.target)) {
    attempt.compilation.diagnostics.push_back(std::move(*warning));
  }
  return attempt;
}

std::optional<CompileRequest> adapted(const CompileRequest& request, const Attempt& failed) {
  if (failed.with_const_tables) {
    CompileRequest next = request;
    next.source = *failed.with_const_tables;
    return next;
  }
  const Draft draft(request, failed.compilation.diagnostics);
  if (request.target.platform != Platform::amd) {
    if (auto next = without_host_functions(draft)) return next;
    if (auto next = with_deferred_assertions(draft)) return next;
  }
  return with_own_names(draft);
}

// A file that compiles as it is written takes one compile, and is never changed.
Attempt compile_adapting(CompileRequest request, Route route) {
  Attempt attempt = compile_as_written(request, route);
  for (int round = 0; round < kMostAdaptations && !attempt.compilation.code; ++round) {
    std::optional<CompileRequest> next = adapted(request, attempt);
    if (!next) break;
    Attempt again = compile_as_written(*next, route);
    const bool writes_table = attempt.with_const_tables && !again.compilation.code;
    if (writes_table || misses_own_name(again.compilation)) break;
    request = std::move(*next);
    attempt = std::move(again);
  }
  restore_names(attempt.compilation);
  return attempt;
}

Attempt compile_by_any_route(const CompileRequest& request, const ScannedText& source) {
  const Route first = first_route(request, source);
  Route route = first;
  Attempt attempt = compile_adapting(request, route);
  while (!attempt.compilation.code) {
    const std::optional<Route> next =
        next_route(route, attempt.headers, request, source, attempt.compilation.diagnostics);
    if (!next) break;
    Attempt again = compile_adapting(request, route = *next);
    if (route == Route::hips_groups) {
      if (again.compilation.code) check_for_grid_barrier(*again.compilation.code, source);
      // The file may use what only CUDA's have, so HIP's are not the last word either.
      if (!again.compilation.code && lacks_part_of_library(again.compilation.diagnostics.at(0),
                                                           attempt.headers, request.target))
        break;
    }
    attempt = std::move(again);
  }
  // The first route was a guess, and a file may define a part of the C++ library itself.
  if (!attempt.compilation.code && first != Route::supplied &&
      !headers_for(request, source, Route::supplied).machine) {
    Attempt supplied = compile_adapting(request, Route::supplied);
    if (supplied.compilation.code) return supplied;
  }
  return attempt;
}

Compilation compile_and_explain(const CompileRequest& request) {
  const ScannedText source(request.source);
  Attempt attempt = compile_by_any_route(request, source);
  std::vector<Diagnostic>& diagnostics = attempt.compilation.diagnostics;
  for (Diagnostic& diagnostic : diagnostics) {
    if (!diagnostic.source_line.empty())
      diagnostic.source_line = quoted_line(source, diagnostic.where);
  }
  if (!attempt.compilation.code) {
    if (request.target.platform == Platform::amd)
      check_for_uninstalled_header(diagnostics.front(), attempt.headers);
    check_for_missing_library(diagnostics.front(), attempt.headers, request);
    if (!request.has_host_half && !attempt.headers.machine)
      check_for_missing_standard_name(Draft(request, diagnostics));
    if (attempt.is_refused_by_stand_in)
      diagnostics = confirmed_by_gpu_compiler(request, diagnostics);
  }
  return std::move(attempt.compilation);
}

// For a file that an emulated GPU refuses. Empty unless the CPU device's other route takes it.
std::string advice_on_host_route(CompileRequest request) try {
  request.target = cpu_target(request.target.wave_size);
  if (!compile_by_any_route(request, ScannedText(request.source)).compilation.code) return "";
  return "; g++ accepts this file, so --arch host can run it";
} catch (const MachineError&) {
  return "";
}

}  // namespace

Compilation compile(const CompileRequest& request) {
  if (!request.target.is_emulated) return compile_and_explain(request);
  try {
    Compilation compilation = compile_and_explain(request);
    if (!compilation.code) compilation.diagnostics.at(0).message += advice_on_host_route(request);
    return compilation;
  } catch (const MissingFeature& lack) {
    throw MissingFeature(lack.where, lack.cause + advice_on_host_route(request));
  }
}

std::vector<Diagnostic> explain_log(std::string_view log, std::string_view source) {
  return explain(parse_log(log), {}, ScannedText(source));
}

CompilerInfo describe_compiler(Platform platform) { return backend_for(platform).describe(); }

}  // namespace kbench
