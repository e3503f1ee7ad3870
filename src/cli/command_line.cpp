#include "command_line.h"

#include <CLI/CLI.hpp>

#include "kbench/process/interrupt.h"

namespace kbench {
namespace {

std::string flag_of(const Option& option) {
  return option.is_positional() ? option.name : "--" + option.name;
}

void declare_option(CLI::App& parser, const Subcommand& command, const Option& option) {
  const bool repeats = option.field.repeats;
  std::string help = option.help + (repeats && !option.is_positional() ? "; may repeat" : "");
  if (command.own_help.contains(option.name)) help = command.own_help.at(option.name);
  const std::string names = flag_of(option) + (option.alias.empty() ? "" : ",--" + option.alias);
  CLI::Option* declared = option.is_flag() ? parser.add_flag(names) : parser.add_option(names);
  declared->description(help)
      ->type_name(option.form)
      ->required((option.required_by & command.id) != 0)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option.is_positional() && repeats) declared->expected(1, -1)->allow_extra_args();
}

// Giving an option again repeats it or overrides it, as its field sees fit.
Options options_given(const CLI::App& parser, const Subcommand& command) {
  Options options;
  for (const Option* option : options_of(command.id)) {
    try {
      for (const std::string& text : parser.get_option(flag_of(*option))->results()) {
        store_option(*option, text, options);
      }
    } catch (const InputError& error) {
      throw CLI::ValidationError("--" + error.cause());
    }
  }
  return options;
}

}  // namespace

Outcome run_command_line(int argc, char** argv) {
  if (argc == 3 && std::string_view(argv[1]) == "--complete") {
    std::fputs(completions(argv[2]).c_str(), stdout);
    return Outcome::success;
  }
  CLI::App app("Judges GPU kernels: is this kernel right, and how much faster is it than LibTorch?",
               "kbench");
  app.require_subcommand(1);
  app.set_version_flag("--version", "kbench " + kbench_version());
  app.footer(
      "Exit code: 0 if every kernel passed, 1 if one did not, 2 if the command, a task or\n"
      "the machine is at fault.");
  for (const Subcommand& command : subcommands()) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    if (command.summary.empty()) parser.group("");
    if (!command.footer.empty()) parser.footer(command.footer);
    for (const Option* option : options_of(command.id)) declare_option(parser, command, *option);
  }

  try {
    app.parse(argc, argv);
    const CLI::App& parser = *app.get_subcommands().front();
    const Subcommand& command = *find_subcommand(parser.get_name());
    Options options = options_given(parser, command);
    if (command.has_workers) catch_interrupts();
    return command.run(options);
  } catch (const CLI::ParseError& error) {
    if (argc == 1) std::fputs(app.help().c_str(), stderr);
    return argc > 1 && app.exit(error) == 0 ? Outcome::success : Outcome::not_judged;
  }
}

}  // namespace kbench
