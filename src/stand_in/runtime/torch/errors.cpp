#include <cxxabi.h>

#include "tensor_state.h"

namespace kbench::stand_in {
namespace {

// The stack is gone by the time an exception is caught.
thread_local const void* last_thrown = nullptr;
thread_local Json last_thrown_from;

}  // namespace

void note_throw(const void* exception) {
  last_thrown = exception;
  last_thrown_from = call_stack();
}

Json place_of_throw(const void* exception) {
  return exception == nullptr || exception == last_thrown ? last_thrown_from : Json();
}

Json ask_as_torch(Json request) {
  try {
    return ask(std::move(request));
  } catch (const std::runtime_error& refusal) {
    throw c10::Error(refusal.what());
  }
}

void fail_check(const char* condition) {
  throw c10::Error(c10::str("Expected ", condition, " to be true, but got false."));
}

void fail_check(const char* /*condition*/, const char* message) { throw c10::Error(message); }

void fail_dispatch(const char* name, c10::ScalarType type) {
  throw c10::Error(c10::str('"', name, "\" not implemented for '", type, "'"));
}

FailedComparison::FailedComparison(const std::string& message) { message_ << message; }

void fail_comparison(const std::ostream& message) {
  throw c10::Error(static_cast<const std::ostringstream&>(message).str());
}

}  // namespace kbench::stand_in

c10::Error::Error(std::string message) : message_(std::move(message)) {
  kbench::stand_in::note_throw(this);
}
c10::Error::~Error() = default;
const char* c10::Error::what() const noexcept { return message_.c_str(); }

// Host halves are linked so that each `throw` comes here.
extern "C" [[noreturn]] void __wrap___cxa_throw(void* exception, std::type_info* type,
                                                void (*destroy)(void*)) {
  kbench::stand_in::note_throw(exception);
  abi::__cxa_throw(exception, type, destroy);
}
