#include "rig.h"

namespace kbench::emulator::testing::faults {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Kind = Fault::Kind;

// Every kernel takes (int* data, int* flags, int n), and lines are found by their marks.
const std::string kSource = R"hip(
#define KERNEL(name) __global__ void name(int* data, int* flags, int n)
#define T int(threadIdx.x)
#define B int(blockIdx.x)
#define LOAD(at, scope) __hip_atomic_load(at, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_##scope)
#define STORE(at, value, scope) __hip_atomic_store(at, value, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_##scope)

KERNEL(no_barrier) {
  __shared__ int s[128];
  s[T] = T + n;  // lds write
  data[T] = s[127 - T];  // lds read
}
KERNEL(no_second_barrier) {
  __shared__ int s[128];
  for (int i = 0; i < n; ++i) {
    s[T] = T + i;  // loop write
    __syncthreads();
    data[T] += s[127 - T];  // loop read
  }
}
KERNEL(atomic_without_barrier) {
  __shared__ int total;
  if (T == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, T);  // lds atomic
  if (T == 0) data[0] = total;  // total read
}
KERNEL(two_writers) { data[T] = B + 1; }  // two writers
KERNEL(clears_late) {
  if (B == 0) data[T] = 1;  // clear
  __threadfence();
  __syncthreads();
  atomicAdd(&data[T], B + 1);  // global atomic
}
KERNEL(no_fences) {
  if (T != 0) return;
  data[B] = B + 1;  // partial
  if (atomicAdd(flags, 1) == 3) data[4] = data[n - 8] + data[n - 7];  // gather
}
KERNEL(halves) { reinterpret_cast<short*>(data)[T % 64 * 2 + T / 64] = 1 + T / 64; }
KERNEL(same_value) {
  __shared__ int s;
  s = n;
  asm volatile("" ::: "memory");
  data[0] = s;
}
KERNEL(test_then_atomic) {
  if (B * 128 + T > data[0]) atomicMax(data, B * 128 + T);
}
KERNEL(swap_loop) {
  int seen = data[0], before;
  do {
    before = seen;
    seen = atomicCAS(data, before, before + 2);
  } while (seen != before);
}
KERNEL(last_block) {
  __shared__ bool is_last;
  data[1 + B * 128 + T] = 1;
  __syncthreads();
  if (T == 0) {
    __threadfence();
    is_last = atomicAdd(flags, 1) == 3;
  }
  __syncthreads();
  if (is_last) atomicAdd(data, data[1 + T] + data[129 + T] + data[257 + T] + data[385 + T]);
}
KERNEL(waits_for_later_block) {
  if (T != 0) return;
  if (B < 3) while (LOAD(&flags[B + 1], AGENT) == 0) {}
  data[B] = data[B + 1] + 1;
  STORE(&flags[B], 1, AGENT);
}
KERNEL(lds_flag) {
  __shared__ int ready, value;
  if (T == 0) ready = 0;
  __syncthreads();
  if (T == 127) {
    value = n;
    STORE(&ready, 1, WORKGROUP);
  }
  if (T != 0) return;
  while (LOAD(&ready, WORKGROUP) == 0) {}
  data[0] = value;
}
KERNEL(global_lock) {
  if (T % 64 != 0) return;
  while (atomicCAS(flags, 0, 1) != 0) {}
  __threadfence();
  data[0] += 1;
  __threadfence();
  atomicExch(flags, 0);
}
KERNEL(lds_lock) {
  __shared__ int lock, count;
  if (T == 0) lock = count = 0;
  __syncthreads();
  if (T % 64 == 0) {
    while (atomicCAS(&lock, 0, 1) != 0) {}
    __threadfence_block();
    count += n;
    STORE(&lock, 0, WORKGROUP);
  }
  __syncthreads();
  data[0] = count;
}
KERNEL(volatile_add) { if (T == 0) *(volatile int*)data = *(volatile int*)data + 1; }

KERNEL(reads_past) { flags[T] = data[n * 128 + 1 + T % 2]; }  // past
KERNEL(writes_before) { reinterpret_cast<char*>(data)[T - 1] = 1; }  // before
KERNEL(past_lds) {
  __shared__ int s[8];
  s[T % 8] = 1;
  __syncthreads();
  data[T] = s[n];  // past lds
}
KERNEL(past_local) {
  int local[100];
  for (int i = 0; i < n * 16; ++i) local[i] = data[i];  // past local
  flags[T] = local[data[0] + T % 4];
}
__device__ __attribute__((noinline)) void put(int* at) { *at = 1; }  // null
KERNEL(null_write) { put(reinterpret_cast<int*>(long(flags[0]))); }
KERNEL(asserts) { assert(n < 8); }  // assert
KERNEL(unwritten) {
  __shared__ int s[256];
  s[T] = 1;
  __syncthreads();
  data[T] = s[T + n];  // unwritten
}
#if defined(__GFX9__)
#define GLOBAL_LOAD "global_load_dword"
#else
#define GLOBAL_LOAD "global_load_b32"
#endif
KERNEL(waits_too_little) {
  int first, second;
  asm volatile(GLOBAL_LOAD " %0, %1, off" : "=v"(first) : "v"(flags + T));
  asm volatile(GLOBAL_LOAD " %0, %1, off" : "=v"(second) : "v"(flags + T));  // second load
#if defined(__GFX12__)
  asm volatile("s_wait_loadcnt 1" : "+v"(first), "+v"(second));
#else
  asm volatile("s_waitcnt vmcnt(1)" : "+v"(first), "+v"(second));
#endif
  asm volatile("v_mov_b32 %0, %0" : "+v"(first));
  asm volatile("v_mov_b32 %0, %0" : "+v"(second));  // early use
  data[T] = first + second;
}
KERNEL(reads_too_soon) {
#if defined(__gfx942__)
  __shared__ int s[128];
  using Global = __attribute__((address_space(1))) void*;
  using Lds = __attribute__((address_space(3))) void*;
  int value;
  __builtin_amdgcn_global_load_lds((Global)(flags + T), (Lds)(s + T / 64 * 64), 4, 0, 0);  // to lds
  asm volatile("ds_read_b32 %0, %1\ns_waitcnt lgkmcnt(0)" : "=v"(value) : "v"((Lds)(s + T)));  // too soon
  data[T] = value;
#endif
}
KERNEL(indexes_registers) {
  using Many = int __attribute__((ext_vector_type(32)));
  Many many = *reinterpret_cast<Many*>(flags + T % 2 * 32) + 5;
  many[n] = T;
  data[T] = many[flags[64] + 8] * 10 + many[flags[65]];
}
KERNEL(lacking) { asm volatile(".long 0xffffffff"); }  // lacking
)hip";

class Kernels : public OnArch {
 protected:
  Rig& rig() {
    std::vector<std::string> names;
    for (std::size_t at = 0; !rig_ && (at = kSource.find("\nKERNEL(", at)) != std::string::npos;) {
      at = kSource.find('(', at) + 1;
      names.push_back(kSource.substr(at, kSource.find(')', at) - at));
    }
    if (!rig_) rig_ = std::make_unique<Rig>(GetParam(), kSource, names);
    return *rig_;
  }

  const std::vector<int>& run(const std::string& kernel, std::uint32_t blocks, int sample = 0) {
    std::ranges::fill(data_, 0);
    std::vector<int> flags(128);
    rig().machine.begin_sample(sample, 1);
    rig().run(kernel, blocks, 128, data_, flags, 8);
    return data_;
  }

  static int line_of(const std::string& mark) {
    const auto end =
        kSource.begin() + static_cast<std::ptrdiff_t>(kSource.find("// " + mark + "\n"));
    return 1 + static_cast<int>(std::count(kSource.begin(), end, '\n'));
  }

  // In each order of waves. Returns the last message.
  std::string expect_fault(const std::string& kernel, std::uint32_t blocks, Kind kind,
                           const std::vector<std::string>& marks) {
    std::string message;
    for (int sample = 0; sample < 3; ++sample) {
      try {
        run(kernel, blocks, sample);
        ADD_FAILURE() << kernel << " passed in sample " << sample;
      } catch (const Fault& fault) {
        message = fault.what();
        EXPECT_EQ(fault.kind, kind) << message;
        EXPECT_EQ(fault.places.size(), marks.size()) << message;
        for (const std::string& mark : marks) {
          EXPECT_THAT(message, HasSubstr("at kernel.hip:" + std::to_string(line_of(mark))));
        }
      }
    }
    return message;
  }

  void expect_result(const std::string& kernel, std::uint32_t blocks, int first) {
    for (int sample = 0; sample < 4; ++sample) {
      try {
        EXPECT_EQ(run(kernel, blocks, sample)[0], first) << kernel << ", sample " << sample;
      } catch (const Fault& fault) {
        ADD_FAILURE() << fault.what();
      }
    }
  }

 private:
  std::unique_ptr<Rig> rig_;
  std::vector<int> data_ = std::vector<int>(1025);
};

TEST_P(Kernels, RaceOnlyWhereNothingOrdersThem) {
  expect_fault("no_barrier", 1, Kind::race, {"lds write", "lds read"});
  expect_fault("no_second_barrier", 1, Kind::race, {"loop write", "loop read"});
  expect_fault("atomic_without_barrier", 1, Kind::race, {"lds atomic", "total read"});
  expect_fault("two_writers", 2, Kind::race, {"two writers", "two writers"});
  expect_fault("clears_late", 2, Kind::race, {"clear", "global atomic"});
  expect_fault("no_fences", 4, Kind::race, {"partial", "gather"});

  expect_result("halves", 1, 0x20001);
  expect_result("same_value", 3, 8);
  expect_result("test_then_atomic", 3, 383);
  expect_result("swap_loop", 3, 768);
  expect_result("last_block", 4, 512);
  expect_result("waits_for_later_block", 4, 4);
  expect_result("lds_flag", 1, 8);
  expect_result("global_lock", 5, 10);
  expect_result("lds_lock", 1, 16);
  // It cannot be told from an atomic load and store, so it is left to lose updates.
  EXPECT_LT(run("volatile_add", 8, 1)[0], 8);
}

TEST_P(Kernels, AreStoppedAtWhatHardwareHides) {
  EXPECT_THAT(expect_fault("reads_past", 1, Kind::out_of_bounds, {"past"}),
              HasSubstr("read past the end of buffer 0 (4100 bytes), at byte offset 4100"));
  EXPECT_THAT(expect_fault("writes_before", 1, Kind::out_of_bounds, {"before"}),
              HasSubstr("write before the start of buffer 0 (4100 bytes), at byte offset -1"));
  EXPECT_THAT(expect_fault("past_lds", 1, Kind::out_of_bounds, {"past lds"}),
              HasSubstr("shared memory (32 bytes)"));
  expect_fault("past_local", 1, Kind::out_of_bounds, {"past local"});
  EXPECT_THAT(expect_fault("null_write", 1, Kind::crash, {"null"}), HasSubstr("null pointer"));
  EXPECT_THAT(expect_fault("asserts", 1, Kind::crash, {"assert"}), HasSubstr("n < 8"));
  expect_fault("waits_too_little", 1, Kind::missing_wait, {"early use", "second load"});
  if (GetParam() == "gfx942")
    expect_fault("reads_too_soon", 1, Kind::missing_wait, {"too soon", "to lds"});

  EXPECT_EQ(run("unwritten", 1)[127], -1);
  EXPECT_THAT(rig().machine.unwritten_reads(),
              ElementsAre(::testing::Field(&Location::line, line_of("unwritten"))));
  EXPECT_EQ(run("indexes_registers", 1)[77], 775);
  EXPECT_THAT(rig().machine.unwritten_reads(), ElementsAre());
  EXPECT_THAT([&] { run("lacking", 1); }, ::testing::ThrowsMessage<MachineError>(HasSubstr(
                                              "kernel.hip:" + std::to_string(line_of("lacking")))));
}

INSTANTIATE_TEST_SUITE_P(On, Kernels, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, Kernels, ::testing::Values("gfx950", "gfx1201"), arch_name);

}  // namespace kbench::emulator::testing::faults
