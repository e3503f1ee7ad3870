#include "closure.h"

#include "needs.h"

namespace kbench::split {
namespace {

// Libraries and the language use these members without the source naming them.
const Words kImpliedNames = {"type", "value_type", "difference_type",   "pointer", "begin",
                             "end",  "reference",  "iterator_category", "get",     "result_type"};
constexpr std::size_t kLongestPastedPiece = 64;

// Follows names from the declarations that a half must have.
class Closure {
 public:
  Closure(const ParsedSource& source, const std::function<Need(std::size_t)>& need_of, bool is_host)
      : source_(source),
        all_(source.declarations),
        is_host_(is_host),
        members_(all_.size()),
        is_wanted_(all_.size()),
        is_kept_(all_.size()) {
    for (std::size_t i = 0; i < all_.size(); ++i) {
      const Need need = need_of(i);
      if (need == Need::never) continue;
      if (const auto parent = all_[i].parent) members_[*parent].push_back(i);
      for (const std::string_view name : all_[i].names) by_name_[name].push_back(i);
      if (need != Need::if_named || all_[i].names.empty()) ready_.push_back(i);
      for (auto outer = all_[i].parent; outer && need == Need::essential;
           outer = all_[*outer].parent) {
        ready_.push_back(*outer);
      }
    }
    for (const std::string_view name : kImpliedNames) {
      for (const std::size_t i : by_name_[name]) {
        if (all_[i].is_member) ready_.push_back(i);
      }
    }
    mention_pasted_names();
  }

  void mention(std::string_view name) {
    if (mentioned_.insert(name).second) new_names_.push_back(name);
  }

  std::vector<bool> run() {
    while (!ready_.empty() || !new_names_.empty()) {
      if (ready_.empty()) {
        follow(take_last(new_names_));
      } else {
        want(take_last(ready_));
      }
    }
    return std::move(is_kept_);
  }

 private:
  template <class Item>
  static Item take_last(std::vector<Item>& items) {
    const Item last = items.back();
    items.pop_back();
    return last;
  }

  void mention(const CodeTokens& code, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < std::min(end, code.size()); ++i) {
      if (code.token(i).is_name()) mention(code.text(i));
    }
  }

  // `Vec##N` may name anything that starts with Vec.
  void mention_pasted_names() {
    std::set<std::string_view> starts, ends;
    for (const Macro& macro : source_.macros.all()) {
      const std::set parameters(macro.parameters.begin(), macro.parameters.end());
      for (std::size_t i = 0; i < macro.body.size(); ++i) {
        if (parameters.contains(macro.body.text(i))) continue;
        if (macro.body.text(i + 1) == "##") starts.insert(macro.body.text(i));
        if (macro.body.text(i - 1) == "##") ends.insert(macro.body.text(i));
      }
    }
    for (const auto& [name, declarations] : by_name_) {
      for (std::size_t n = 1; n < std::min(name.size(), kLongestPastedPiece); ++n) {
        if (starts.contains(name.substr(0, n)) || ends.contains(name.substr(name.size() - n))) {
          mention(name);
        }
      }
    }
  }

  void follow(std::string_view name) {
    if (const auto found = by_name_.find(name); found != by_name_.end()) {
      ready_.insert(ready_.end(), found->second.begin(), found->second.end());
    }
    for (const Macro* macro : source_.macros.definitions(name)) {
      if (!source_.declaring_macros.contains(macro)) mention(macro->body, 0, macro->body.size());
    }
  }

  void want(std::size_t i) {
    const Declaration& one = all_[i];
    is_wanted_[i] = true;
    if (is_kept_[i] || (one.parent && !is_kept_[*one.parent])) return;
    is_kept_[i] = true;
    const CodeTokens& code = *one.code;
    if (one.body == kNoToken || (one.is_function() && !(is_host_ && loses_body_on_host(one)))) {
      return mention(code, one.first, one.end);
    }
    mention(code, one.first, one.is_function() ? one.head_end : one.body);
    mention(code, code.group_end(one.body), one.end);
    for (const std::size_t member : members_[i]) {
      if (is_wanted_[member]) ready_.push_back(member);
    }
  }

  const ParsedSource& source_;
  const std::vector<Declaration>& all_;
  bool is_host_;
  std::vector<std::vector<std::size_t>> members_;
  std::map<std::string_view, std::vector<std::size_t>> by_name_;
  std::vector<bool> is_wanted_;
  std::vector<bool> is_kept_;
  std::vector<std::size_t> ready_;
  std::set<std::string_view> mentioned_;
  std::vector<std::string_view> new_names_;
};

}  // namespace

std::vector<bool> kept_declarations(const ParsedSource& source,
                                    const std::function<Need(std::size_t)>& need_of, Half half,
                                    std::span<const Token> other_code) {
  Closure closure(source, need_of, half == Half::host);
  for (const Token& token : other_code) closure.mention(token.text);
  return closure.run();
}

}  // namespace kbench::split
