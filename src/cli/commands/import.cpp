#include <fmt/format.h>

#include "commands.h"
#include "kbench/importer/importer.h"

namespace kbench {
namespace {

using ImportKind = ImportOutcome::Kind;

std::string format_import(const ImportOutcome& outcome) {
  const char* word = outcome.kind == ImportKind::imported ? "imported"
                     : outcome.kind == ImportKind::weak   ? "weak"
                                                          : "failed";
  std::string text = fmt::format("{:<9} {}\n", word, printable(outcome.source.name.string()));
  if (!outcome.message.empty()) text += fmt::format("  {}\n", printable(outcome.message));
  for (const std::string& warning : outcome.warnings) {
    text += fmt::format("  warning: {}\n", printable(warning));
  }
  return text;
}

}  // namespace

Outcome import_command(Options& options) {
  if (options.path.empty() || options.output.empty()) throw InputError("a path is empty");
  const std::vector<ImportSource> sources = find_import_sources(options.path);
  Console console(options.json);
  std::vector<ImportOutcome> outcomes;
  std::map<ImportKind, std::size_t> counts;
  const auto show_progress = [&] {
    console.show_progress(fmt::format("[{}/{}] importing", outcomes.size(), sources.size()));
  };
  show_progress();
  import_problems(sources, options, [&](const ImportOutcome& outcome) {
    ++counts[outcomes.emplace_back(outcome).kind];
    console.print(format_import(outcome));
    show_progress();
  });

  const std::size_t weak = counts[ImportKind::weak], written = counts[ImportKind::imported] + weak;
  console.print(fmt::format("\n{}/{} imported{}\n", written, sources.size(),
                            weak > 0 ? fmt::format(", {} of them weak", weak) : ""));
  console.write_json(imports_json(outcomes, sources.size(), options.output));
  return written == sources.size() ? Outcome::success : Outcome::not_judged;
}

}  // namespace kbench
