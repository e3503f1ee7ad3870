#include "libraries.h"

#include <fmt/format.h>

#include "kbench/core/limits.h"
#include "kbench/plan/build_choices.h"
#include "steps/call_record.h"

namespace kbench {

Extension Libraries::build(const ExtensionSource& source) const {
  order_.begin(RecordWork::compiling);
  return build_extension(source, order_.target, [this](const std::function<void()>& work) {
    order_.begin(RecordWork::uncounted);
    work();
    order_.begin(RecordWork::compiling);
  });
}

void Libraries::build_candidate() {
  for (const Pragma& pragma : order_.file.pragmas) {
    if (pragma.as<TunePragma>() != nullptr || pragma.as<OptionPragma>() != nullptr) continue;
    throw InputError(pragma.where, "a file with host code takes only `tune` and `option` pragmas");
  }
  built_.push_back(build({.name = "candidate",
                          .units = {{order_.file.source, true, order_.file.include_folders}},
                          .is_launcher = order_.file.form == CandidateForm::launcher,
                          .defines = with_tuning_defaults(order_.file, order_.defines),
                          .options = options_of(order_.file)}));
  Extension& built = built_.back();
  if (built.failure && built.failure->status == Status::compile_error) {
    locate_option_errors(order_.file, built.diagnostics);
    built.failure = compile_failure(built.diagnostics);
  }
}

std::size_t Libraries::build_requested(const Json& request) {
  if (const auto known = requested_.find(request); known != requested_.end()) return known->second;
  if (built_.size() == limits::kHostBuilds) {
    throw cannot_record(place_of(request), fmt::format("more than {} builds", limits::kHostBuilds));
  }
  Extension extension;
  try {
    extension = build(sources_.read(request));
  } catch (const InputError& error) {
    extension.diagnostics.push_back({error.where(), "error", error.cause()});
    extension.failure = compile_failure(extension.diagnostics);
  }
  order_.begin(RecordWork::host_code);
  for (Diagnostic& one : extension.diagnostics) one = sources_.traced(one);
  if (auto& failure = extension.failure) failure->message = traced(failure->message);
  built_.push_back(std::move(extension));
  return requested_[request] = built_.size() - 1;
}

Location Libraries::place_in_host_half(const Json& callers) const {
  const std::size_t library = count_in(callers.at(0).at(0));
  std::vector<std::uint64_t> offsets;
  for (const Json& caller : callers) {
    if (caller.at(0) == library) offsets.push_back(count_in(caller.at(1)));
  }
  const auto where = library < built_.size() ? locate(built_[library], offsets) : std::nullopt;
  return where ? strings().traced(*where) : Location{order_.file.path};
}

Location Libraries::place_of(const Json& message) const {
  if (message.contains("line") && !message["line"].is_null()) {
    return {message.value("file", order_.file.path),
            static_cast<int>(count_in(message["line"], INT32_MAX))};
  }
  const Json callers = message.value("at", Json());
  if (callers.empty()) return {order_.file.path};
  return place_in_host_half(callers);
}

}  // namespace kbench
