#include <set>
#include <sstream>

#include "command_line.h"
#include "kbench/task/discovery.h"

namespace kbench {
namespace {

using WordSet = std::set<std::string>;

WordSet flags_of(const Subcommand& command) {
  WordSet flags{"--help"};
  for (const Option* option : options_of(command.id)) {
    if (!option->is_positional()) flags.insert("--" + option->name);
    if (!option->alias.empty()) flags.insert("--" + option->alias);
  }
  return flags;
}

// Of a form such as "auto|gpu:N|FILE", the choices that are typed as they stand.
WordSet choices_of(const Option& option) {
  WordSet choices;
  std::istringstream form(option.form);
  for (std::string choice; std::getline(form, choice, '|');) {
    if (choice != "-" && choice.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos) {
      choices.insert(choice);
    }
  }
  return choices;
}

WordSet known_task_ids() {
  WordSet ids;
  try {
    for (const std::filesystem::path& root : task_roots()) {
      for (const std::filesystem::path& config : tasks_at(root)) {
        for (auto id = config.parent_path().lexically_relative(root); id.has_filename();
             id = id.parent_path()) {
          ids.insert(id);
        }
      }
    }
  } catch (const InputError&) {
    return {};  // The command itself will say what is wrong.
  }
  return ids;
}

WordSet words_that_fit(const std::vector<std::string>& words) {
  const bool is_flag = words.back().starts_with('-');
  if (words.size() == 2) {
    if (is_flag) return {"--help", "--version"};
    WordSet names;
    for (const Subcommand& command : subcommands()) {
      if (!command.summary.empty()) names.insert(command.name);
    }
    return names;
  }
  const Subcommand* command = words.size() > 2 ? find_subcommand(words[1]) : nullptr;
  if (command == nullptr) return {};
  const std::string& previous = words[words.size() - 2];
  const Option* option =
      previous.starts_with("--") ? find_option(command->id, previous.substr(2)) : nullptr;
  if (option != nullptr && !option->is_flag()) return choices_of(*option);
  if (is_flag) return flags_of(*command);
  const Option* paths = find_option(command->id, "PATH");
  return paths != nullptr && paths->names_tasks ? known_task_ids() : WordSet();
}

}  // namespace

std::string completions(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> word;) words.push_back(word);
  if (words.empty() || line.back() == ' ') words.emplace_back();

  std::string lines;
  for (const std::string& word : words_that_fit(words)) {
    // The shell would insert a folder's name unquoted.
    const bool is_plain = word.find_first_of(" \t\n\"'`$\\;&|<>()[]{}*?!#~") == std::string::npos;
    if (is_plain && word.starts_with(words.back())) lines += word + '\n';
  }
  return lines;
}

}  // namespace kbench
