#pragma once

#include <nlohmann/json.hpp>
#include <string>

// The runtime's line to the recorder. docs/internals/host-code.md has the messages.
namespace kbench::stand_in {

using Json = nlohmann::json;

// Sends a request, with the call stack as "at", and waits for the reply. If that has an "error",
// throws it as a std::runtime_error.
Json ask(Json request);
// Makes as many `upload` requests as the length of a message calls for.
void upload_bytes(std::uint64_t to, std::string_view bytes);
// Ends the recording. `what` names the call: "Tensor::item(), which reads the device's data".
[[noreturn]] void report_unsupported(const std::string& what);

// The "target" of the first command.
const Json& target();

// Loads a host half, which runs its static initialisers, and gives dlopen's handle. Throws
// std::runtime_error.
void* load_library(int library, const std::string& binary);
// [library, offset], or null for an address in no host half.
Json library_place(const void* address);
// The places of the callers that are in host halves, innermost first.
Json call_stack();

std::string to_hex(const void* bytes, std::size_t count);
std::string from_hex(const std::string& text);

}  // namespace kbench::stand_in
