#include "yaml/node.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kbench/core/ascii.h"
#include "kbench/core/suggestion.h"

namespace kbench::yaml {
namespace {

struct NoNames : Scope {
  [[nodiscard]] std::optional<Value> value(std::string_view name) const override {
    throw InputError(fmt::format("expected a number, not '{}'", name));
  }
};

bool has_leading_zero(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  return number.size() > 1 && number[0] == '0' &&
         number.find_first_not_of("0123456789_") == number.npos &&
         number.find_first_not_of("0_") < number.size() - 1;
}

}  // namespace

Node::Node(Content content, Location where)
    : content_(std::make_shared<const Content>(std::move(content))), where_(std::move(where)) {}

Entry make_entry(const Node& key, Node value) {
  if (key.kind() != Node::Kind::scalar) key.fail("a key must be a plain word");
  value.key_ = key.text();
  // The parser places an empty value at whatever comes next.
  if (value.kind() == Node::Kind::null) value.where_ = key.where();
  return {key.text(), key.where(), std::move(value)};
}

Node::Kind Node::kind() const { return content_->kind; }

void Node::fail(const std::string& cause) const { throw InputError(where_, cause); }

void Node::fail_expecting(const std::string& wanted) const {
  const std::string found = kind() == Kind::scalar ? fmt::format("'{:.60}'", content_->text)
                            : kind() == Kind::list ? "a list"
                            : kind() == Kind::map  ? "a map"
                                                   : "nothing";
  fail(fmt::format("expected {}{}, but found {}", wanted, key_.empty() ? "" : " for '" + key_ + "'",
                   found));
}

const std::vector<Node>& Node::items() const {
  if (kind() != Kind::list && kind() != Kind::null) fail_expecting("a list");
  return content_->items;
}

const std::vector<Entry>& Node::entries() const {
  if (kind() != Kind::map && kind() != Kind::null) fail_expecting("a map of 'key: value' pairs");
  return content_->entries;
}

std::optional<Node> Node::find(const std::string& key) const {
  for (const Entry& entry : entries()) {
    if (entry.key == key && entry.value.kind() != Kind::null) return entry.value;
  }
  return std::nullopt;
}

Node Node::require(const std::string& key) const {
  if (const auto value = find(key)) return *value;
  fail(fmt::format("'{}' is missing or empty{}", key, key_.empty() ? "" : " in '" + key_ + "'"));
}

void Node::allow_keys(const std::vector<std::string>& known) const {
  for (const Entry& entry : entries()) {
    if (std::find(known.begin(), known.end(), entry.key) != known.end()) continue;
    std::string advice = did_you_mean(entry.key, known);
    if (advice.empty()) advice = fmt::format("; the keys here are {}", fmt::join(known, ", "));
    throw InputError(entry.where, fmt::format("unknown key '{:.60}'{}", entry.key, advice));
  }
}

const std::string& Node::text() const {
  if (kind() != Kind::scalar) fail_expecting("text");
  return content_->text;
}

bool Node::boolean() const {
  const std::string word = ascii::lower(content_->text);
  if (word == "true" || word == "yes" || word == "y" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "n" || word == "off" || word == "0") return false;
  fail_expecting("true or false");
}

DType Node::dtype() const {
  if (const auto type = parse_dtype(content_->text)) return *type;
  fail_expecting("a type such as fp32, fp16, bf16, fp8, int32, int64 or bool");
}

Expression Node::expression() const {
  if (kind() != Kind::scalar) fail_expecting("a number or an expression");
  std::string source(ascii::trim(content_->text));
  if (has_leading_zero(source)) {
    fail("'" + source + "' is octal in some versions of YAML and decimal in others; drop the 0");
  }
  if (std::count(source.begin(), source.end(), '(') >
      std::count(source.begin(), source.end(), ')')) {
    fail(fmt::format("'{:.60}' lacks a ')'; an expression with a comma needs quotes", source));
  }
  // YAML's own spellings, where they differ from C's.
  if (source.starts_with("0o")) source.erase(1, 1);
  if (const std::string word = ascii::lower(source); word == "true" || word == "false")
    source = word;
  return Expression::parse(source, where_);
}

std::int64_t Node::integer() const { return expression().evaluate_integer(NoNames{}); }
double Node::real() const { return to_double(expression().evaluate(NoNames{})); }

}  // namespace kbench::yaml
