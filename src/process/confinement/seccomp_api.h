#pragma once

// libseccomp's header or, where only the library is installed, the little of its stable interface
// that kbench uses.
#if __has_include(<seccomp.h>) && !defined(KBENCH_WITHOUT_SECCOMP_HEADER)
#include <seccomp.h>
#else
#include <linux/seccomp.h>

#include <cstdint>

#define SCMP_ARCH_NATIVE 0
#define SCMP_ACT_ALLOW SECCOMP_RET_ALLOW
#define SCMP_ACT_TRAP SECCOMP_RET_TRAP
#define SCMP_ACT_ERRNO(number) (SECCOMP_RET_ERRNO | (number))

extern "C" {
enum scmp_filter_attr { SCMP_FLTATR_ACT_BADARCH = 2, SCMP_FLTATR_CTL_TSYNC = 4 };
enum scmp_compare { SCMP_CMP_EQ = 4, SCMP_CMP_MASKED_EQ = 7 };
struct scmp_arg_cmp {
  unsigned arg;
  scmp_compare op;
  std::uint64_t datum_a;
  std::uint64_t datum_b;
};

void* seccomp_init(std::uint32_t default_action);
int seccomp_attr_set(void* filter, scmp_filter_attr attribute, std::uint32_t value);
int seccomp_rule_add_array(void* filter, std::uint32_t action, int call, unsigned count,
                           const scmp_arg_cmp* conditions);
int seccomp_load(void* filter);
char* seccomp_syscall_resolve_num_arch(std::uint32_t architecture, int call);
}
#endif
