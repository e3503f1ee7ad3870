#include "entry_call.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "steps/call_record.h"

namespace kbench {
namespace {

// TORCH_LIBRARY's functions have a namespace.
std::string plain_name(const Json& function) {
  const auto name = function.at("name").get<std::string>();
  return name.substr(name.rfind(':') + 1);
}

const Json* function_named(const Json& functions, const std::string& name) {
  for (const Json& function : functions) {
    if (function.at("name") == name || plain_name(function) == name) return &function;
  }
  return nullptr;
}

const Json* usual_entry(const Json& functions, CandidateForm form) {
  const std::vector<std::string> names = form == CandidateForm::launcher
                                             ? std::vector<std::string>{"solve", "run", "launch"}
                                             : std::vector<std::string>{"forward"};
  for (const std::string& name : names) {
    if (const Json* function = function_named(functions, name)) return function;
  }
  // Each overload is listed.
  const auto is_first = [&](const Json& one) { return one.at("name") == functions[0].at("name"); };
  return !functions.empty() && std::ranges::all_of(functions, is_first) ? &functions[0] : nullptr;
}

RecordingEnded no_entry(const RecordOrder& order, const Json& functions) {
  std::vector<std::string> names;
  for (const Json& function : functions) names.push_back(plain_name(function));
  return {Status::compile_error,
          "no_entry",
          {order.file.path},
          names.empty() ? "it binds no function"
                        : fmt::format("--call must name the function to call, out of {}",
                                      fmt::join(names, ", "))};
}

class ArgumentBinder {
 public:
  ArgumentBinder(const RecordOrder& order, const Case& which, const Json& function,
                 std::vector<std::string> names)
      : order_(order), case_(which), function_(function), names_(std::move(names)) {
    for (std::size_t i = 0; i < which.inputs.size() + which.outputs.size(); ++i) {
      if (i < which.inputs.size() || !which.outputs[i - which.inputs.size()].updates) {
        buffers_.push_back(i);
      }
    }
  }

  Json call() {
    Json args = Json::array();
    Json kwargs = Json::object();
    const Json& parameters = function_.at("parameters");
    names_.resize(parameters.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const std::string name = parameters[i].value("name", names_[i]);
      const std::optional<Json> value = argument(parameters[i], name.empty() ? names_[i] : name);
      if (value && args.size() == i) {
        args.push_back(*value);
      } else if (value) {
        kwargs[name] = *value;
      }
    }
    if (tensors_ < case_.inputs.size()) {
      throw misfit(
          fmt::format("{} tensor(s), but the task has {} input(s)", tensors_, case_.inputs.size()));
    }
    return {{"args", args}, {"kwargs", kwargs}};
  }

 private:
  // Unset where the default serves.
  std::optional<Json> argument(const Json& parameter, const std::string& name) {
    const Json& kind = parameter.at("kind");
    const bool is_tensor = kind == "tensor" || kind == "pointer";
    const bool may_be_tensor = is_tensor || kind == "optional_tensor" || kind == "other";
    if (const Dim* dim = is_tensor ? nullptr : find_dim(case_.dims, name)) {
      const Json value = std::visit([](const auto& one) { return Json(one); }, dim->value);
      return kind == "boolean" && value.is_number() ? Json(value != 0) : value;
    }
    const std::size_t tensors = is_tensor ? buffers_.size() : case_.inputs.size();
    if (may_be_tensor && tensors_ < tensors) return Json{{"buffer", buffers_[tensors_++]}};
    if (parameter.value("has_default", false)) return std::nullopt;
    if (is_tensor) throw misfit(fmt::format("more than the task's {} tensor(s)", tensors));
    if (may_be_tensor || kind == "stream") return Json();
    throw misfit(fmt::format("'{}', but the case's dims are {}", name, to_string(case_.dims)));
  }

  [[nodiscard]] RecordingEnded misfit(const std::string& what) const {
    return {
        Status::launch_error,
        "bad_call",
        {order_.file.path},
        fmt::format("{}() takes {}; --call states other arguments", plain_name(function_), what)};
  }

  const RecordOrder& order_;
  const Case& case_;
  const Json& function_;
  std::vector<std::string> names_;
  std::vector<std::size_t> buffers_;  // The inputs, then the outputs that are not in place.
  std::size_t tensors_ = 0;
};

// The arguments for the first of the function's overloads that takes the task's tensors.
Json first_fitting(const RecordOrder& order, const Case& which, const Json& functions,
                   const Json& function, ParameterNames parameter_names) {
  std::exception_ptr misfit;
  for (const Json& overload : functions) {
    if (overload.at("name") != function.at("name")) continue;
    try {
      return ArgumentBinder(order, which, overload, parameter_names[plain_name(overload)]).call();
    } catch (const RecordingEnded&) {
      misfit = std::current_exception();
    }
  }
  std::rethrow_exception(misfit);
}

}  // namespace

std::optional<Json> stated_call(const RecordOrder& order, const Case& which) {
  const HostContract& contract = order.settings.contract;
  std::optional<CallText> call = contract.call;
  if (order.file.form == CandidateForm::module && contract.module) call = contract.module->forward;
  if (!order.settings.call.empty()) call = {order.settings.call, {"--call"}};
  try {
    return call ? std::optional(evaluate_call(*call, which)) : std::nullopt;
  } catch (const InputError& error) {
    throw RecordingEnded(Status::task_error, "bad_call", error.where(), error.cause());
  }
}

Json entry_call(const RecordOrder& order, const Case& which, const Json& functions,
                const ParameterNames& parameter_names) {
  std::optional<Json> call = stated_call(order, which);
  const Json* function = call ? function_named(functions, call->at("function")) : nullptr;
  if (function == nullptr && order.settings.call.empty()) {
    function = usual_entry(functions, order.file.form);
    // The task's call is an extension's, which returns its outputs.
    if (order.file.form == CandidateForm::launcher) call.reset();
  }
  if (function == nullptr) throw no_entry(order, functions);
  if (!call) call = first_fitting(order, which, functions, *function, parameter_names);
  (*call)["function"] = function->at("name");
  return *call;
}

}  // namespace kbench
