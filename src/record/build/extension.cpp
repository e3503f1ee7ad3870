#include "extension.h"

#include <fmt/format.h>

#include <algorithm>

#include "bindings.h"
#include "host/host_compiler.h"
#include "host/includes.h"
#include "host/line_table.h"
#include "host/plain_faults.h"
#include "host/real_headers.h"
#include "kbench/compiler/options.h"
#include "kbench/plan/program.h"
#include "twins.h"

namespace kbench {
namespace build {
namespace {

class ExtensionBuilder {
 public:
  ExtensionBuilder(const ExtensionSource& source, const Target& target, const Uncounted& uncounted)
      : flags_(read_flags(source)), uncounted_(uncounted) {
    // Flags for a wave size that the GPU lacks change nothing, as with hipcc.
    request_ = {.defines = flags_.defines,
                .options = flags_.options,
                .target = with_wave_size(target, flags_.options).value_or(target),
                .has_host_half = true};
    for (const SourceUnit& unit : source.units) {
      if (unit.may_have_device_code) {
        device_unit_ = splits_.size();
        request_.include_folders = unit.include_folders;
      }
      splits_.emplace_back(unit.source);
    }
    extension_.parameter_names = bound_parameter_names(splits_);
    for (std::size_t i = 0; i < splits_.size(); ++i) {
      const SourceUnit& unit = source.units[i];
      units_.push_back({unit.source, defining_text(source, unit, flags_, request_.target),
                        unit.may_have_device_code ? splits_[i].host_half() : unit.source});
      if (!source.is_launcher) continue;
      units_.back().bindings = launcher_bindings(splits_[i].outline(), extension_.parameter_names);
    }
  }

  Extension run() {
    try {
      build();
    } catch (const InputError& lack) {
      give_up(lack.where(), "kbench does not support " + lack.cause());
    } catch (const MissingFeature& lack) {
      give_up(lack.where, lack.cause);
    }
    return std::move(extension_);
  }

 private:
  // Throws InputError for what is unsupported.
  void build() {
    if (units_.empty()) return refuse({{{}, "error", "the extension has no source"}});
    if (device_unit_ && outline().unsupported) throw InputError(*outline().unsupported);
    HostLibrary host = compile_host(units_, flags_, request_.target, uncounted_);
    if (host.binary.empty()) return judge_refusal(host);

    const ElfFile library(host.binary);
    if (!all_is_defined(library)) return;
    if (device_unit_) find_twins(library, outline(), request_, extension_);
    if ((!request_.kernels.empty() || !request_.globals.empty()) && !compile_device_half()) return;
    extension_.lines = read_line_labels(library, host.files);
    // A launch is made by a twin's caller.
    for (const Extension::Symbol& twin : extension_.kernels) {
      auto& lines = extension_.lines;
      lines.erase(lines.lower_bound(twin.offset), lines.lower_bound(twin.offset + twin.bytes));
      lines[twin.offset] = {};
    }
    // The loader reads nothing from the symbol table on.
    const ElfFile::Section* symbols = library.find_section(".symtab");
    extension_.host_half =
        host.binary.substr(0, symbols == nullptr ? std::string::npos : symbols->sh_offset);
  }

  [[nodiscard]] const SourceOutline& outline() const {
    return splits_[device_unit_.value_or(0)].outline();
  }

  void refuse(std::vector<Diagnostic> errors) {
    Diagnostic& first = errors.at(0);
    if (first.where.file.empty() && !units_.empty())
      first.where.file = splits_.back().text().main_file();
    extension_.failure = compile_failure(errors);
    extension_.diagnostics = std::move(errors);
  }

  void give_up(const Location& where, const std::string& cause) {
    extension_.failure = {Status::unsupported, "unsupported", InputError(where, cause).what()};
    extension_.diagnostics = {{where, "error", cause, line_at(where)}};
  }

  [[nodiscard]] std::string line_at(const Location& where) const {
    constexpr std::size_t kLongestLine = 600;
    for (const SplitSource& unit : splits_) {
      const std::string_view line = unit.text().text_at(where);
      if (!line.empty()) return line.size() > kLongestLine ? "" : std::string(line);
    }
    return "";
  }

  bool compile_device_half() {
    std::string named;
    for (const NameQuery& kernel : request_.kernels) named += kernel.name + '\n';
    for (const NameQuery& global : request_.globals) named += global.name + '\n';
    for (const auto& [name, value] : flags_.defines) named += value + '\n';
    request_.source = splits_[device_unit_.value_or(0)].device_half(named);
    Compilation compiled = compile(request_);
    for (Diagnostic& diagnostic : compiled.diagnostics)
      diagnostic.source_line = line_at(diagnostic.where);
    if (compiled.code) {
      extension_.code = std::move(*compiled.code);
      extension_.diagnostics = std::move(compiled.diagnostics);
      return true;
    }
    // The host half has named each kernel, so the file is not to blame if kbench cannot.
    const Diagnostic& first = compiled.diagnostics.at(0);
    if (first.message.starts_with("no kernel named") || first.message.starts_with("cannot use '") ||
        first.message.find("does not name one kernel") != std::string::npos) {
      throw InputError(first.where, "this kernel's name: " + first.message);
    }
    refuse(std::move(compiled.diagnostics));
    return false;
  }

  // The stand-in is not the last word, since it lacks much that is real.
  void judge_refusal(const HostLibrary& host) {
    const Diagnostic& first = host.errors.at(0);
    if (const std::optional<std::string> header = lacking_header(first.message)) {
      throw InputError(first.where,
                       fmt::format("<{}>, a library whose work it cannot record", *header));
    }
    if (!host.refused_unit || is_plain_fault(first, splits_)) return refuse(host.errors);
    if (device_unit_ && !outline().kernels.empty() && !compile_device_half()) return;
    std::vector<Diagnostic> confirmed =
        confirmed_errors(units_[*host.refused_unit], host.errors, flags_, uncounted_);
    if (confirmed.empty())
      throw InputError(first.where, "this, which the real headers may have: " + first.message);
    refuse(std::move(confirmed));
  }

  bool all_is_defined(const ElfFile& library) {
    for (const ElfFile::Symbol& symbol : library.symbols()) {
      if (symbol.st_shndx != SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) != STB_GLOBAL) continue;
      const std::string plain(symbol.name.substr(0, symbol.name.find('@')));
      if (plain.size() < symbol.name.size() || is_supplied(plain)) continue;
      const SymbolName missing = parse_symbol(plain);
      const Location where = first_mention(missing.name);
      const std::string whole = source_name(plain);
      if (whole.substr(0, whole.find_first_of("<(")).find("kbench") != std::string::npos) {
        throw InputError(where, missing.name);
      }
      refuse({{where, "error",
               fmt::format("'{}{}' is declared and used, but is not defined for the host",
                           missing.name, missing.parameters),
               line_at(where)}});
      return false;
    }
    return true;
  }

  [[nodiscard]] Location first_mention(std::string_view name) const {
    name = name.substr(0, name.find('<'));
    name.remove_prefix(name.rfind(':') + 1);
    for (const HostUnit& unit : units_) {
      const ScannedText code(unit.code);
      const auto found = std::ranges::find(code.tokens(), name, &Token::text);
      if (found != code.tokens().end()) return code.where(*found);
    }
    return {splits_.back().text().main_file()};
  }

  Flags flags_;
  const Uncounted& uncounted_;
  std::vector<SplitSource> splits_;  // These two are by unit.
  std::vector<HostUnit> units_;
  std::optional<std::size_t> device_unit_;
  CompileRequest request_;
  Extension extension_;
};

}  // namespace
}  // namespace build

Extension build_extension(const ExtensionSource& source, const Target& target,
                          const Uncounted& uncounted) {
  return build::ExtensionBuilder(source, target, uncounted).run();
}

std::optional<Location> locate(const Extension& extension, std::span<const std::uint64_t> offsets) {
  for (const std::uint64_t offset : offsets) {
    // A return address may be the first of the next line's.
    const auto after = extension.lines.lower_bound(offset);
    if (after != extension.lines.begin() && std::prev(after)->second.line > 0)
      return std::prev(after)->second;
  }
  return std::nullopt;
}

}  // namespace kbench
