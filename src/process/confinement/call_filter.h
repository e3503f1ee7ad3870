#pragma once

#include <sys/prctl.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>

#include "kbench/core/error.h"
#include "seccomp_api.h"

namespace kbench {

// The stand-in's runtime has this code too, and none of core's.
inline void check_confinement(bool succeeded, const char* means, int error = errno) {
  if (succeeded) return;
  throw MachineError(std::string("cannot confine a candidate with ") + means + ": " +
                     std::strerror(error));
}

inline scmp_arg_cmp argument_is(unsigned index, std::uint64_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}

inline scmp_arg_cmp argument_bits(unsigned index, std::uint64_t mask, std::uint64_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

// The system calls that a process may make. Any other raises SIGSYS.
class CallFilter {
 public:
  using Calls = std::initializer_list<int>;
  using Conditions = std::initializer_list<scmp_arg_cmp>;

  CallFilter() : filter_(seccomp_init(SCMP_ACT_TRAP)) {
    check(filter_ == nullptr ? -ENOMEM : 0);
    check(seccomp_attr_set(filter_, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_TRAP));
    check(seccomp_attr_set(filter_, SCMP_FLTATR_CTL_TSYNC, 1));
  }

  void allow(Calls calls, Conditions only = {}) { add(SCMP_ACT_ALLOW, calls, only); }
  // These do nothing, and fail with that error, or seem to succeed if it is 0.
  void answer(Calls calls, int error) { add(SCMP_ACT_ERRNO(error), calls, {}); }

  // For every thread, and for good.
  void enforce() {
    // A core handler that is a program ignores RLIMIT_CORE. This also closes /proc/PID to others.
    prctl(PR_SET_DUMPABLE, 0);
    check(seccomp_load(filter_));
  }

 private:
  static void check(int result) { check_confinement(result == 0, "seccomp", -result); }

  void add(std::uint32_t action, Calls calls, Conditions only) {
    for (const int call : calls) {
      check(seccomp_rule_add_array(filter_, action, call, only.size(), only.begin()));
    }
  }

  void* filter_;  // Never freed: that might be a forbidden call.
};

}  // namespace kbench
