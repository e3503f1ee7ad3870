#include "kbench/session/options.h"

#include <gmock/gmock.h>

#include <set>

#include "kbench/core/hash.h"
#include "kbench/judge/rules.h"

namespace kbench {
namespace {

// Options with one value stored that is not the default.
Options with_other_value(const Option& option) {
  for (const char* text : {"true", "32", "smoke", "cpu:2", "fp16", "1/2", "gfx942"}) {
    Options options;
    if (option.field.store(text, options)) return options;
  }
  throw std::runtime_error("no text fits --" + option.name);
}

TEST(OptionTable, NamesAreDistinctWithinACommand) {
  for (unsigned command = Command::run; command <= Command::doctor; command <<= 1) {
    std::set<std::string> names;
    for (const Option* option : options_of(command)) {
      EXPECT_TRUE(names.insert(option->name).second) << option->name;
    }
  }
}

TEST(OptionTable, ForwardedFlagsGiveTheSameValues) {
  for (const Option* option : options_of(Command::run)) {
    if (option->changes == Changes::nothing) continue;
    const Options sent = with_other_value(*option);
    const std::vector<std::string> words = flags_of(sent, {option->changes});
    Options received;
    for (auto word = words.begin(); word != words.end(); ++word) {
      const Option& named = *find_option(Command::run, word->substr(2));
      store_option(named, named.is_flag() ? "true" : *++word, received);
    }
    EXPECT_EQ(option->field.value(received), option->field.value(sent)) << option->name;
    EXPECT_NE(option->field.value(received), option->field.value({})) << option->name;
  }
}

TEST(OptionTable, EachOptionThatChangesAVerdictIsStoredAndHashed) {
  std::set<std::string> hashes{settings_hash({})};
  for (const Option* option : options_of(Command::run)) {
    const Options options = with_other_value(*option);
    EXPECT_EQ(stored_settings(options) != stored_settings({}), option->changes >= Changes::verdict)
        << option->name;
    EXPECT_EQ(hashes.insert(settings_hash(options.settings)).second,
              option->changes == Changes::verdict || option->changes == Changes::each_case)
        << option->name;
  }
}

// Result folders hold these, so they may change only with the rules.
TEST(OptionTable, AHashIsOfTheRulesAndOfWhatIsNotTheDefault) {
  const std::string rules = "rules " + std::to_string(kRulesVersion);
  EXPECT_EQ(settings_hash({.seed = 5}), sha256(rules + " []"));
  EXPECT_EQ(settings_hash({.cases = CaseSet::smoke, .tolerance = {0.5, 1e-9}, .fail_fast = true}),
            sha256(rules + R"( ["--cases", "smoke", "--rtol", "0.5", "--atol", "1e-09", )"
                           R"("--fail-fast"])"));
}

}  // namespace
}  // namespace kbench
