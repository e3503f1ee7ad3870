#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kbench/task/case.h"

namespace kbench {

// Whether a task can tell right from wrong, from the evidence of its cases. A tiny case may well be
// unable to, such as a softmax of one column, so one smoke case that can is enough.
class Audit {
 public:
  // Wrong answers that cost nothing to give.
  enum class Shortcut { zeros, constant, other_answer, no_update };

  void note_shortcut(const Case& which, const CaseTensor& output, Shortcut shortcut, bool passes);
  void note_input(const CaseTensor& input, bool moves_output);
  [[nodiscard]] bool has_moved_output(const CaseTensor& input) const;

  // Why the task cannot judge, if it cannot.
  [[nodiscard]] std::optional<std::string> weakness() const;
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  struct ShortcutEvidence {
    Location output;
    bool fails_somewhere = false;
    std::string scored_case;  // One in which it passes.
  };
  struct InputEvidence {
    Location input;
    bool moves_output = false;
  };

  std::map<std::pair<std::string, Shortcut>, ShortcutEvidence> shortcuts_;
  std::map<std::string, InputEvidence> inputs_;
};

}  // namespace kbench
