#include "connection.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <mutex>
#include <stdexcept>

#include "sandbox/sandbox.h"

namespace kbench::stand_in {
namespace {

int recorder_descriptor = kRecorderDescriptor;
Json recorder_target;
std::mutex recorder_turn;  // A reply goes to the thread that asked.

std::string receive_line() {
  static std::string arrived;
  std::size_t end = arrived.find('\n');
  while (end == std::string::npos) {
    static std::array<char, 65536> chunk;
    const ssize_t count = TEMP_FAILURE_RETRY(read(recorder_descriptor, chunk.data(), chunk.size()));
    if (count <= 0) _exit(0);
    arrived.append(chunk.data(), count);
    end = arrived.find('\n', arrived.size() - count);
  }
  std::string line = arrived.substr(0, end);
  arrived.erase(0, end + 1);
  return line;
}

int hex_digit_value(char digit) { return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10; }

}  // namespace

void send_bytes(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(write(recorder_descriptor, bytes.data(), bytes.size()));
    if (count <= 0) _exit(0);
    bytes.remove_prefix(count);
  }
}

Json ask(Json request) {
  request["at"] = call_stack();
  Json reply =
      Json::parse(kbench_ask(request.dump(-1, ' ', false, Json::error_handler_t::replace).c_str()));
  if (reply.contains("error")) throw std::runtime_error(reply["error"].get<std::string>());
  return reply;
}

void upload_bytes(std::uint64_t to, std::string_view bytes) {
  constexpr std::size_t kPartBytes = std::size_t{1} << 20;
  for (std::size_t start = 0; start < bytes.size(); start += kPartBytes) {
    const std::string_view part = bytes.substr(start, kPartBytes);
    ask({{"request", "upload"}, {"to", to + start}, {"data", to_hex(part.data(), part.size())}});
  }
}

void report_unsupported(const std::string& what) {
  try {
    ask({{"request", "unsupported"}, {"what", what}});
  } catch (const std::exception&) {  // Host code must not catch it, and carry on.
    _exit(1);
  }
  _exit(1);
}

const Json& target() { return recorder_target; }

std::string to_hex(const void* bytes, std::size_t count) {
  std::string text(2 * count, '0');
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned byte = static_cast<const unsigned char*>(bytes)[i];
    text[2 * i] = "0123456789abcdef"[byte >> 4];
    text[2 * i + 1] = "0123456789abcdef"[byte & 15];
  }
  return text;
}

std::string from_hex(const std::string& text) {
  std::string bytes(text.size() / 2, '\0');
  const char* digit = text.data();
  for (char& byte : bytes) {
    byte = static_cast<char>(hex_digit_value(digit[0]) << 4 | hex_digit_value(digit[1]));
    digit += 2;
  }
  return bytes;
}

}  // namespace kbench::stand_in

void kbench_connect(int descriptor, const char* start_json) {
  using namespace kbench::stand_in;
  recorder_descriptor = descriptor;
  recorder_target = Json::parse(start_json).value("target", Json::object());
}

void kbench_send(const char* message_json) {
  kbench::stand_in::send_bytes(std::string(message_json) + '\n');
}

const char* kbench_receive() {
  thread_local std::string line;
  line = kbench::stand_in::receive_line();
  return line.c_str();
}

const char* kbench_ask(const char* request_json) {
  const std::scoped_lock lock(kbench::stand_in::recorder_turn);
  kbench_send(request_json);
  return kbench_receive();
}
