#include <gmock/gmock.h>

#include "python/module.h"

namespace kbench::test {
namespace {

using ::testing::ElementsAre;

TEST(LastUses, AVariableEndsAfterItsLastMentionUnlessAFunctionHoldsIt) {
  const python::Module module = python::read_module(R"(
def forward(x, held):
    a = x + held
    f = lambda: held
    for _ in range(2):
        b = a
    return f() + b
)",
                                                    "reference.py");
  std::vector<std::string> ended;
  for (const python::Statement& statement : module.entry->body) {
    std::string& names = ended.emplace_back();
    for (const std::string& name : statement.last_uses) names += name;
  }
  EXPECT_THAT(ended, ElementsAre("x", "", "a_", "fb"));
}

}  // namespace
}  // namespace kbench::test
