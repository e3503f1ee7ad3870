#include <fmt/format.h>

#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "kbench/process/confinement.h"
#include "kbench/record/host_process.h"

namespace kbench {
namespace {

int small_number(const nlohmann::json& request, const char* key) {
  const auto found = request.find(key);
  return found != request.end() && found->is_number_integer() ? found->get<int>() : -1;
}

const char* purpose_of_call(const std::string& call) {
  if (call.starts_with("open") || call == "creat") return "to write a file";
  if (call.starts_with("socket")) return "to open a socket";
  if (call.starts_with("exec")) return "to start a program";
  if (call.ends_with("fork") || call == "clone") return "to start a process";
  if (call.ends_with("kill")) return "to send a signal";
  return "something";
}

}  // namespace

std::string describe_fault(const nlohmann::json& request) {
  const int number = small_number(request, "signal");
  if (number != SIGSYS) {
    return fmt::format("the host code ended by signal {} ({})", number, strsignal(number));
  }
  const std::string call = system_call_name(small_number(request, "call"));
  return fmt::format("the host code tried {} (the system call {}), which the sandbox forbids",
                     purpose_of_call(call), call);
}

}  // namespace kbench
