#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kbench/core/expression.h"
#include "kbench/task/host_contract.h"
#include "yaml/node.h"

// A config.yaml, checked for form, with its expressions parsed but not evaluated.
namespace kbench {

struct DimSpec {
  std::string name;
  Location where;
  bool is_list = false;
  std::vector<Expression> values;  // Exactly one unless it is a list.
};

struct InitSpec {
  Init::Kind kind = Init::Kind::normal;
  Location where;
  std::vector<Expression> numbers;  // Two, or none for the defaults.
};

using InitOverrides = std::map<std::string, InitSpec>;  // By input.

struct TensorSpec {
  std::string name;
  Location where;
  std::vector<Expression> shape;
  std::optional<DType> dtype;
  InitSpec init;
  Tolerance tolerance;
  bool no_effect = false;
  bool may_be_infinite = false;
  bool may_be_nan = false;
  bool is_own_fp8 = false;  // Whatever `dtype` says.
  std::optional<std::vector<Expression>> strides;
  std::optional<std::size_t> updates;
};

struct CaseSpec {
  std::string name;
  Location where;
  CaseKind kind = CaseKind::listed;
  bool scored = false;
  std::vector<DimSpec> dims;  // The shared ones too.
  InitOverrides inits;
  bool is_source = false;
};

struct VarySpec {
  std::string name;
  Location where;
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::int64_t step = 1;
};

struct TaskSchema {
  std::vector<TensorSpec> inputs;
  std::vector<TensorSpec> outputs;
  std::vector<CaseSpec> listed;
  std::vector<CaseSpec> smoke;
  std::vector<VarySpec> vary;
  std::optional<Expression> flops;
  std::optional<Expression> bytes;
  std::optional<Hook> prepare;
  std::optional<Hook> observe;
  Tolerance tolerance;
};

inline constexpr std::size_t kHiddenCases = 4;

// "case1", "smoke1", "hidden1" for index 0.
std::string default_case_name(CaseKind kind, std::size_t index);

// How a config spells each Init::Kind, in the order of the enum.
const std::vector<std::string>& init_words();

// The parts of reading a config. Each throws InputError with the line at fault.
void read_tensors(const yaml::Node& config, TaskSchema& schema);  // After `prepare`.
// After the tensors. The reference's parameters tell which of a case's keys are in use.
void read_cases(const yaml::Node& config, const std::string& reference_source, TaskSchema& schema);
HostContract read_host(const yaml::Node& config, const TaskSchema& schema);  // Likewise.
void check_calls(const HostContract& host, const std::vector<Case>& cases);
InitSpec read_init(const yaml::Node& node);
std::vector<Expression> read_expressions(const yaml::Node& list);
void check_name(const yaml::Entry& entry, const std::string& what);
void check_limit(std::size_t count, std::size_t limit, const std::string& what,
                 const Location& where);

}  // namespace kbench
