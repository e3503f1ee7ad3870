#pragma once

#include "module_sources.h"

namespace kbench {

// The extensions that one candidate has built, over all its cases. Each is built once.
class Libraries {
 public:
  explicit Libraries(const RecordOrder& order) : order_(order), sources_(order) {}

  // An extension or a launcher is the one library. Throws InputError for a bad pragma.
  void build_candidate();
  // Gives its number. It may have failed.
  std::size_t build_requested(const Json& request);

  [[nodiscard]] const std::vector<Extension>& all() const { return built_; }
  // The user's line that a message comes from, or else the candidate's file.
  [[nodiscard]] Location place_of(const Json& message) const;
  [[nodiscard]] std::string traced(const std::string& text) const { return strings().traced(text); }
  [[nodiscard]] const StringLines& strings() const { return sources_.strings(); }

 private:
  Extension build(const ExtensionSource& source) const;
  Location place_in_host_half(const Json& callers) const;

  const RecordOrder& order_;
  ModuleSources sources_;
  std::vector<Extension> built_;
  std::map<Json, std::size_t> requested_;
};

}  // namespace kbench
