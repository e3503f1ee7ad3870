#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kbench/core/ascii.h"
#include "kbench/core/limits.h"
#include "kbench/core/suggestion.h"
#include "schema.h"

namespace kbench {
namespace {

using WordSet = std::set<std::string>;

void add_words(std::string_view text, WordSet& words) {
  for (auto start = text.begin(); start != text.end();) {
    const auto end = std::find_if_not(start, text.end(), ascii::is_word);
    words.emplace(start, end);
    start = std::find_if(end, text.end(), ascii::is_word);
  }
}

// The words of every value that may be an expression.
void add_words(const yaml::Node& node, WordSet& words) {
  if (node.kind() == yaml::Node::Kind::scalar) return add_words(node.text(), words);
  if (node.kind() == yaml::Node::Kind::list) {
    for (const yaml::Node& item : node.items()) add_words(item, words);
    return;
  }
  for (const yaml::Entry& entry : node.entries()) {
    const bool is_prose = entry.value.kind() == yaml::Node::Kind::scalar &&
                          (entry.key == "description" || entry.key == "name");
    if (!is_prose) add_words(entry.value, words);
  }
}

std::size_t text_bytes(const yaml::Node& node) {
  if (node.kind() == yaml::Node::Kind::scalar) return node.text().size();
  std::size_t bytes = 0;
  if (node.kind() == yaml::Node::Kind::list) {
    for (const yaml::Node& item : node.items()) bytes += text_bytes(item);
  } else {
    for (const yaml::Entry& entry : node.entries()) bytes += text_bytes(entry.value);
  }
  return bytes;
}

// The values that are evaluated again for each case.
std::size_t shared_text_bytes(const yaml::Node& config, const yaml::Node& smoke) {
  std::size_t bytes = 0;
  for (const char* key : {"dims", "inputs", "outputs", "flops", "bytes", "call", "module"}) {
    if (const auto node = config.find(key)) bytes += text_bytes(*node);
  }
  for (const yaml::Node& one : smoke.items()) {
    if (const auto init = one.find("init")) bytes += text_bytes(*init);
  }
  return bytes;
}

std::string_view signature_of(const std::string& function, std::string_view source) {
  source.remove_prefix(std::min(source.find("def " + function), source.size()));
  return source.substr(0, source.find(')'));
}

std::vector<yaml::Entry> entries_under(const yaml::Node& owner, const std::string& key) {
  const auto node = owner.find(key);
  return node ? node->entries() : std::vector<yaml::Entry>{};
}

class CaseReader {
 public:
  CaseReader(const yaml::Node& config, const std::string& reference_source,
             const TaskSchema& schema) {
    for (const TensorSpec& input : schema.inputs) input_names_.push_back(input.name);
    tensor_names_.insert(input_names_.begin(), input_names_.end());
    for (const TensorSpec& output : schema.outputs) tensor_names_.insert(output.name);
    add_words(config, used_);
    add_words(signature_of("forward", reference_source), used_);
    for (const std::optional<Hook>& hook : {schema.prepare, schema.observe}) {
      if (hook) add_words(signature_of(hook->function, reference_source), used_);
    }
    for (const yaml::Entry& entry : entries_under(config, "vary")) used_.insert(entry.key);
    for (const yaml::Entry& entry : entries_under(config, "dims")) {
      used_.insert(entry.key);
      set_dim(entry, shared_dims_);
    }
  }

  [[nodiscard]] std::vector<CaseSpec> read_all(const yaml::Node& list, CaseKind kind) const {
    std::vector<CaseSpec> cases;
    for (const yaml::Node& node : list.items()) cases.push_back(read(node, kind, cases.size()));
    return cases;
  }

 private:
  [[nodiscard]] CaseSpec read(const yaml::Node& node, CaseKind kind, std::size_t index) const {
    CaseSpec spec{default_case_name(kind, index), node.where(), kind, kind == CaseKind::listed,
                  shared_dims_};
    for (const yaml::Entry& entry : node.entries()) {
      if (entry.key == "name") {
        spec.name = ascii::trim(entry.value.text());
        if (spec.name.empty() || std::any_of(spec.name.begin(), spec.name.end(),
                                             [](unsigned char c) { return c < ' '; })) {
          entry.value.fail("a case's name must be one line of text");
        }
      } else if (entry.key == "scored") {
        spec.scored = entry.value.boolean();
        if (spec.scored && kind != CaseKind::listed)
          entry.value.fail("a smoke case cannot be scored");
      } else if (entry.key == "init") {
        entry.value.allow_keys(input_names_);
        for (const yaml::Entry& init : entry.value.entries())
          spec.inits[init.key] = read_init(init.value);
      } else {
        refuse_misspelt_key(entry);
        set_dim(entry, spec.dims);
      }
    }
    return spec;
  }

  // A dim that nothing here mentions may be for kernels, unless it looks like one of a case's keys.
  void refuse_misspelt_key(const yaml::Entry& entry) const {
    if (used_.contains(entry.key)) return;
    std::vector<std::string> keys{"name", "init", "scored"};
    if (entry.value.kind() == yaml::Node::Kind::scalar && ascii::is_digit(entry.value.text()[0])) {
      // `limit: 8` is no misspelling of `init`.
      std::erase_if(keys, [&](const std::string& key) { return key.size() < entry.key.size(); });
    }
    const std::string advice = did_you_mean(entry.key, keys);
    if (!advice.empty()) throw InputError(entry.where, "unknown key '" + entry.key + "'" + advice);
  }

  void set_dim(const yaml::Entry& entry, std::vector<DimSpec>& dims) const {
    check_name(entry, "dim");
    if (tensor_names_.contains(entry.key)) {
      throw InputError(entry.where, "'" + entry.key + "' names both a tensor and a dim");
    }
    const bool is_list = entry.value.kind() == yaml::Node::Kind::list;
    auto slot = std::find_if(dims.begin(), dims.end(),
                             [&](const DimSpec& dim) { return dim.name == entry.key; });
    if (slot == dims.end()) slot = dims.emplace(slot);
    *slot = {entry.key, entry.where, is_list,
             is_list ? read_expressions(entry.value) : std::vector{entry.value.expression()}};
    check_limit(dims.size(), limits::kDims, "dims", entry.where);
  }

  std::vector<std::string> input_names_;
  WordSet tensor_names_;
  WordSet used_;
  std::vector<DimSpec> shared_dims_;
};

VarySpec read_range(const yaml::Entry& entry, const WordSet& dims) {
  if (!dims.contains(entry.key)) {
    const std::vector<std::string> known(dims.begin(), dims.end());
    throw InputError(entry.where,
                     "'" + entry.key + "' in vary is not a dim" + did_you_mean(entry.key, known));
  }
  const std::vector<yaml::Node>& items = entry.value.items();
  if (items.size() != 2 && items.size() != 3)
    entry.value.fail("a range is [lo, hi] or [lo, hi, step]");
  VarySpec range{entry.key, entry.where, items[0].integer(), items[1].integer(),
                 items.size() == 3 ? items[2].integer() : 1};
  if (range.low > range.high) entry.value.fail("the range of '" + entry.key + "' needs lo <= hi");
  if (range.step < 1) entry.value.fail("the step of '" + entry.key + "' must be at least 1");
  return range;
}

void check_case_names(const TaskSchema& schema) {
  std::map<std::string, int> lines;
  for (std::size_t i = 0; i < kHiddenCases && !schema.vary.empty(); ++i) {
    lines[default_case_name(CaseKind::hidden, i)] = schema.vary[0].where.line;
  }
  for (const auto* group : {&schema.listed, &schema.smoke}) {
    for (const CaseSpec& spec : *group) {
      const auto [first, is_new] = lines.emplace(spec.name, spec.where.line);
      if (is_new) continue;
      throw InputError(spec.where,
                       fmt::format("two cases are named '{}': on line {} and on line {}", spec.name,
                                   first->second, spec.where.line));
    }
  }
}

void mark_source_cases(const yaml::Node& names, std::vector<CaseSpec>& listed) {
  for (const yaml::Node& name : names.items()) {
    const auto found = std::ranges::find(listed, name.text(), &CaseSpec::name);
    if (found == listed.end())
      name.fail(fmt::format("none of 'cases' is named '{:.60}'", name.text()));
    found->is_source = true;
  }
}

}  // namespace

std::string default_case_name(CaseKind kind, std::size_t index) {
  return fmt::format("{}{}", kind == CaseKind::listed ? "case" : to_string(kind), index + 1);
}

void read_cases(const yaml::Node& config, const std::string& reference_source, TaskSchema& schema) {
  const yaml::Node listed = config.require("cases");
  const yaml::Node smoke = config.find("smoke").value_or(yaml::Node({}, listed.where()));
  if (listed.items().empty()) listed.fail("'cases' needs at least one entry");
  const std::size_t count = listed.items().size() + smoke.items().size();
  check_limit(count, limits::kCases, "cases", listed.where());
  check_limit(count * (schema.inputs.size() + schema.outputs.size()), limits::kTensorsTimesCases,
              "tensors over all cases", listed.where());
  check_limit(count * shared_text_bytes(config, smoke), limits::kSharedTextTimesCases,
              "bytes of expressions over all cases", listed.where());

  const CaseReader reader(config, reference_source, schema);
  schema.listed = reader.read_all(listed, CaseKind::listed);
  schema.smoke = reader.read_all(smoke, CaseKind::smoke);
  const auto has_init = [](const CaseSpec& spec) { return !spec.inits.empty(); };
  check_limit(std::count_if(schema.smoke.begin(), schema.smoke.end(), has_init),
              limits::kSmokeCasesWithInit, "smoke cases with an init", smoke.where());

  WordSet dims;
  for (const auto* group : {&schema.listed, &schema.smoke}) {
    for (const CaseSpec& spec : *group) {
      for (const DimSpec& dim : spec.dims) dims.insert(dim.name);
    }
  }
  for (const yaml::Entry& entry : entries_under(config, "vary"))
    schema.vary.push_back(read_range(entry, dims));
  check_case_names(schema);
  if (const auto names = config.find("source_cases")) mark_source_cases(*names, schema.listed);
}

}  // namespace kbench
