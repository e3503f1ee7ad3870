#include "host_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "entry_call.h"
#include "kbench/core/disk_room.h"
#include "kbench/process/host_memory.h"
#include "kbench/record/host_process.h"
#include "steps/case_plan.h"
#include "steps/recorder.h"

namespace kbench {
namespace {

// For a case that is only checked.
constexpr double kMostCheckSeconds = 2;
constexpr std::size_t kMostCheckRequests = 2000;

// The sandbox holds it in a file, and would take a failure for the candidate's.
std::string loadable_host_half(const Extension& extension) {
  require_file_size(extension.host_half.size());
  return hexadecimal_of(extension.host_half);
}

Json start_command(const Target& target) {
  constexpr std::array kPlatforms{"amd", "nvidia", "cpu"};
  return {{"command", "start"},
          {"target",
           {{"platform", kPlatforms.at(static_cast<std::size_t>(target.platform))},
            {"arch", target.arch},
            {"wave_size", target.wave_size},
            {"compute_units", target.compute_units},
            {"threads_per_block", target.limits.threads_per_block},
            {"shared_bytes", target.limits.shared_bytes},
            {"block", target.limits.block},
            {"grid", target.limits.grid}}}};
}

HostProcess start_sandbox(const RecordOrder& order) {
  HostLimits limits{.seconds = order.settings.timeout_seconds};
  limits.bytes = std::min(limits.bytes, host_memory().total);
  order.begin(RecordWork::uncounted);
  HostProcess process =
      order.file.form == CandidateForm::module
          ? HostProcess::python(order.settings.python_server, "kbench_trace", limits)
          : HostProcess::native(limits);
  order.begin(RecordWork::host_code);
  return process;
}

class HostRun {
 public:
  HostRun(const RecordOrder& order, Libraries& libraries, const Case& which)
      : order_(order),
        libraries_(libraries),
        case_(which),
        recorder_(which, order.target, libraries.all()),
        process_(start_sandbox(order)) {}
  HostRun(const HostRun&) = delete;
  HostRun& operator=(const HostRun&) = delete;
  ~HostRun() { order_.on_output(process_.take_output()); }

  CallRecord record() {
    const Json call = set_up();
    for (int calls = 0; calls < 2; ++calls) {
      recorder_.end_phase(perform(with_tensors(call)).value("value", Json()));
    }
    return recorder_.take();
  }

  std::set<std::string> check() {
    const Json call = set_up();
    requests_left_ = kMostCheckRequests;
    perform(with_tensors(call));
    return recorder_.take().kernels;
  }

 private:
  // Each of these three gives the command that calls the entry point.
  Json set_up() {
    perform(start_command(target_in_case(case_, order_.target)));
    Json call = order_.file.form == CandidateForm::module ? construct() : load();
    recorder_.end_phase(nullptr);
    return call;
  }

  Json load() {
    const Extension& extension = libraries_.all().front();
    const Json loaded = perform({{"command", "load"},
                                 {"library", 0},
                                 {"name", "candidate"},
                                 {"binary", loadable_host_half(extension)}});
    Json call = entry_call(order_, case_, loaded.at("functions"), extension.parameter_names);
    call.update({{"command", "call"}, {"library", 0}});
    return call;
  }

  Json construct() {
    Json command{{"command", "construct"},
                 {"path", order_.file.path},
                 {"source", order_.file.source},
                 {"init", {{"args", Json::array()}, {"kwargs", Json::object()}}},
                 {"train", false},
                 {"inputs", Json::array()}};
    Json forward{{"command", "forward"}, {"inputs", Json::array()}};
    for (std::size_t i = 0; i < case_.inputs.size(); ++i) {
      command["inputs"].push_back({{"name", case_.inputs[i].name},
                                   {"value", {{"buffer", i}}},
                                   {"in_place", buffer_seen_as(case_, i) != i}});
      forward["inputs"].push_back({{"buffer", i}});
    }
    if (const std::optional<ModuleContract>& module = order_.settings.contract.module) {
      command.update({{"init", evaluate_call(module->init, case_)},
                      {"train", module->train},
                      {"weights", Json::array()}});
      for (const ModuleWeight& weight : module->weights) {
        const auto input = std::ranges::find(case_.inputs, weight.input, &CaseTensor::name);
        command["weights"].push_back(
            {{"name", weight.name}, {"input", input - case_.inputs.begin()}});
      }
    }
    if (const std::optional<Json> call = stated_call(order_, case_)) forward["call"] = *call;
    perform(with_tensors(command));
    return forward;
  }

  Json with_tensors(Json value) {
    if (value.contains("buffer") && value.size() == 1 && value["buffer"].is_number()) {
      return recorder_.value_of(value["buffer"].get<std::size_t>());
    }
    if (!value.is_structured()) return value;
    for (Json& item : value) item = with_tensors(std::move(item));
    return value;
  }

  // Answers requests until the command is done.
  Json perform(const Json& command) {
    process_.send(command);
    for (;;) {
      Json message = process_.receive();
      const Json& request = message.at("request");
      if (request == "done") {
        if (message.contains("raised")) throw raised(message["raised"]);
        return message;
      }
      const Location where = libraries_.place_of(message);
      if (request == "unsupported") throw cannot_record(where, message.at("what"));
      if (request == "faulted") {
        throw RecordingEnded(Status::crashed, "host_fault", where, describe_fault(message));
      }
      if (requests_left_-- == 0) {
        throw RecordingEnded(
            Status::unsupported, "unsupported", where,
            fmt::format("only the first {} calls are checked", kMostCheckRequests));
      }
      process_.send(request == "build" ? build(message) : recorder_.answer(message, where));
    }
  }

  Json build(const Json& request) {
    const std::size_t number = libraries_.build_requested(request);
    const Extension& extension = libraries_.all()[number];
    if (!extension.failure) {
      return {{"build", number}, {"library", number}, {"binary", loadable_host_half(extension)}};
    }
    // The real build would not have failed, so the module must not get to fall back.
    if (extension.failure->status == Status::unsupported) throw RecordingEnded(*extension.failure);
    return {{"build", number}, {"error", extension.failure->message}};
  }

  RecordingEnded raised(const Json& exception) {
    const std::size_t build = exception.contains("build") ? count_in(exception["build"]) : SIZE_MAX;
    if (build < libraries_.all().size()) {
      if (const auto& failure = libraries_.all()[build].failure) return RecordingEnded(*failure);
    }
    const Location where = libraries_.place_of(exception);
    const std::string message = libraries_.traced(exception.at("message"));
    if (exception.value("syntax", false)) return {Status::compile_error, "compile", where, message};
    return {Status::launch_error, "host_code", where, message};
  }

  const RecordOrder& order_;
  Libraries& libraries_;
  const Case& case_;
  Recorder recorder_;
  HostProcess process_;
  std::size_t requests_left_ = SIZE_MAX;
};

template <class Work>
auto ending_on_faults(const Location& file, const Work& work) {
  try {
    return work();
  } catch (const HostFault& fault) {
    throw RecordingEnded(fault.status, fault.reason, file, fault.what());
  } catch (const Json::exception&) {
    throw senseless_message(file);
  } catch (const InputError&) {
    throw senseless_message(file);
  }
}

}  // namespace

CasePlan record_case(const RecordOrder& order, Libraries& libraries, const Case& which) {
  return ending_on_faults({order.file.path}, [&] {
    CallRecord record = HostRun(order, libraries, which).record();
    const bool has_globals = std::ranges::any_of(
        libraries.all(), [](const Extension& one) { return !one.code.globals.empty(); });
    return plan_of_record(std::move(record), which, has_globals);
  });
}

std::set<std::string> check_case(const RecordOrder& order, Libraries& libraries,
                                 const Case& which) {
  RecordSettings settings = order.settings;
  settings.timeout_seconds = std::min(settings.timeout_seconds, kMostCheckSeconds);
  const RecordOrder quiet{order.file,    order.unrun_cases,     order.target,
                          order.defines, order.include_folders, order.files,
                          settings,      order.begin,           [](const std::string&) {}};
  return ending_on_faults({order.file.path},
                          [&] { return HostRun(quiet, libraries, which).check(); });
}

}  // namespace kbench
