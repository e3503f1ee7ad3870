#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "kbench/record/host_process.h"

namespace kbench::test {

// How a sandbox's next message ends a test's deed: its "value", or the words for a fault.
inline std::string ending_of(HostProcess& process, nlohmann::json* last = nullptr) {
  try {
    const nlohmann::json message = process.receive();
    if (last != nullptr) *last = message;
    if (message.value("request", "") == "faulted") return describe_fault(message);
    return message.value("value", message.dump());
  } catch (const HostFault& fault) {
    return fmt::format("{}: {}", fault.status == Status::timeout ? "timeout" : "crashed",
                       fault.what());
  }
}

}  // namespace kbench::test
