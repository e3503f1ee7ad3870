#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "compile_fixture.h"
#include "kbench/compiler/elf_file.h"
#include "kbench/compiler/options.h"
#include "rtc/hiprtc_options.h"
#include "support/scratch_folder.h"

namespace kbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kAddingKernel = R"(extern "C" __global__ void k(float* x) {
  for (int i = 0; i < 64; ++i) x[i * threadIdx.x] += x[i + 99];
  atomicAdd(x, __shfl_xor(x[1], 1));
})";

class OnAmd : public Compile {
 protected:
  // The instructions, and the descriptor that holds the kernel's modes.
  std::string code_with(const std::vector<std::string>& words, const std::string& salt = "") {
    request_.options = read_compiler_options(words).options;
    const Compilation result = run(kAddingKernel + salt, {"k"});
    EXPECT_THAT(messages(result), ElementsAre());
    const ElfFile code(result.code.value().binary);
    return std::string(code.find_section(".text")->bytes);
  }

  // A byte of AMD's kernel descriptor.
  int descriptor_byte(std::size_t offset) {
    const Compilation result = run(kAddingKernel, {"k"});
    const ElfFile code(result.code.value().binary);
    const ElfFile::Section& data = *code.find_section(".rodata");
    return static_cast<unsigned char>(
        data.bytes.at(code.find_symbol("k.kd")->st_value - data.sh_addr + offset));
  }
};

class AmdOptions : public OnAmd {};
INSTANTIATE_TEST_SUITE_P(On, AmdOptions, testing::Values("gfx90a"),
                         [](const auto& test) { return test.param; });

TEST_P(AmdOptions, AnLlvmSettingChangesItsOwnCompileAlone) {
  // The cache must not answer in the compiler's place.
  const test::ScratchFolder unique;
  const auto salt = [&](int n) { return fmt::format("// {} {}", unique.path().string(), n); };
  const std::string plain = code_with({}, salt(1));
  EXPECT_NE(code_with({"-mllvm", "-unroll-max-count=1", "-mllvm=--unroll-threshold=0"}, salt(1)),
            plain);
  request_.options = {"mllvm=-unroll-treshold=0"};
  EXPECT_THAT(messages(run(kAddingKernel, {"k"})),
              ElementsAre(HasSubstr("'-unroll-treshold=0'. Did you mean")));
  EXPECT_EQ(code_with({}, salt(2)), plain);
}

TEST_P(AmdOptions, WhatASettingWritesIsRemoved) {
  const std::string name = "kbench_test_of_a_setting";
  // No pragma may ask for these, but their names are not what stops them.
  request_.options = {"mllvm=-time-passes", "mllvm=-info-output-file=" + name};
  EXPECT_TRUE(run(kAddingKernel, {"k"}).code);
  EXPECT_FALSE(std::filesystem::exists(name));

  const Translated written = contained_if_risky({.options = request_.options}, [&] {
    std::ofstream(name) << "text";
    return Translated{.log = std::filesystem::canonical(name)};
  });
  EXPECT_THAT(written.log, testing::EndsWith(name));
  EXPECT_FALSE(std::filesystem::exists(written.log));
}

TEST_P(AmdOptions, DenormalsAreFlushedOnRequest) {
  constexpr std::size_t kFloatModes = 50;  // Its lowest bits keep fp32's denormals.
  EXPECT_EQ(descriptor_byte(kFloatModes) & 3, 3);
  request_.options = {"flush-denormals"};
  EXPECT_EQ(descriptor_byte(kFloatModes) & 3, 0);
}

TEST_P(AmdOptions, UnsafeAtomicsNeedNoLoop) {
  const auto size_with = [&](const std::vector<std::string>& options) {
    request_.options = options;
    const Compilation result = run(R"(extern "C" __global__ void k(float* x) {
      __hip_atomic_fetch_add(x + threadIdx.x, 1.0f, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    })",
                                   {"k"});
    return ElfFile(result.code.value().binary).find_symbol("k")->st_size;
  };
  EXPECT_LT(size_with({"unsafe-fp-atomics"}), size_with({}));
}

class RdnaWaves : public OnAmd {};
INSTANTIATE_TEST_SUITE_P(On, RdnaWaves, testing::Values("gfx1100"),
                         [](const auto& test) { return test.param; });

TEST_P(RdnaWaves, MayHave64Lanes) {
  constexpr std::size_t kProperties = 57;
  constexpr int kHas32Lanes = 4;
  EXPECT_EQ(descriptor_byte(kProperties) & kHas32Lanes, kHas32Lanes);
  request_.target = with_wave_size(request_.target, {"wave-size=64"}).value();
  EXPECT_EQ(descriptor_byte(kProperties) & kHas32Lanes, 0);
  EXPECT_FALSE(with_wave_size(target_for_arch("gfx1250"), {"wave-size=64"}));
}

class AmdResources : public Compile {};
INSTANTIATE_TEST_SUITE_P(On, AmdResources, testing::Values("gfx942"),
                         [](const auto& test) { return test.param; });

TEST_P(AmdResources, HaveAgprsAndOccupancyFromTheCompilerAndFromTheCache) {
  for (int round = 0; round < 2; ++round) {
    const Compilation result = run(
        R"(#warning kept
           __global__ void __launch_bounds__(64) many(float* x) {
             asm volatile("v_accvgpr_write_b32 a199, 0" ::: "a199");
           }
           __global__ void few(float* x) { *x = 1; })",
        {"few", "many"});
    EXPECT_THAT(messages(result), ElementsAre(HasSubstr(":1: kept")));
    const std::vector<CompiledKernel>& kernels = result.code.value().kernels;
    EXPECT_EQ(kernels[0].resources.agprs, 0);
    EXPECT_EQ(kernels[0].resources.waves_per_simd, 8);
    EXPECT_EQ(kernels[1].resources.agprs, 200);
    EXPECT_EQ(kernels[1].resources.waves_per_simd, 2);  // A SIMD has 512 registers for each lane.
  }
}

class WarpSize : public Compile {};
INSTANTIATE_TEST_SUITE_P(On, WarpSize, testing::Values("gfx1100", "cpu"),
                         [](const auto& test) { return test.param; });

TEST_P(WarpSize, IsAConstantThatHip7WouldRefuse) {
  const Compilation result = run(R"(__global__ void k(int* x) {
      constexpr int kTwo = 2; *x = kTwo * warpSize;
      __shared__ int lanes[warpSize]; x[1] = lanes[*x];
      static_assert(warpSize == KBENCH_WAVE_SIZE && __AMDGCN_WAVEFRONT_SIZE == warpSize);
    })",
                                 {"k"});
  EXPECT_TRUE(result.code);
  EXPECT_THAT(messages(result), ElementsAre(HasSubstr(":3: warpSize is a constant in kbench")));
}

TEST(Rocm7Compiler, IsInUse) {
  EXPECT_THAT(describe_compiler(Platform::amd).version, testing::StartsWith("hipRTC 7."));
}

class Rocm7Targets : public Compile {};
INSTANTIATE_TEST_SUITE_P(Rocm7, Rocm7Targets,
                         testing::Values("gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1151",
                                         "gfx1200", "gfx1201", "gfx1250"),
                         [](const auto& test) { return test.param; });

TEST_P(Rocm7Targets, HaveTheCompilersLimitOnSharedMemory) {
  EXPECT_THAT(
      messages(run("__global__ void k(int* x) { __shared__ int big[1 << 17];"
                   "big[*x] = x[2]; __syncthreads(); *x = big[x[1]]; }",
                   {"k"})),
      ElementsAre(HasSubstr(fmt::format("limit ({})", request_.target.limits.shared_bytes))));
}

}  // namespace
}  // namespace kbench
