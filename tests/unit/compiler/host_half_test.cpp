#include <gmock/gmock.h>

#include "compile_fixture.h"
#include "kbench/compiler/elf_file.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DeviceHalf : public Compile {
 protected:
  DeviceHalf() { request_.has_host_half = true; }

  // "line: cause" of what is missing, or else what came of the compile.
  std::string lack_in(const std::string& source) {
    try {
      return run(source, {"k"}).code ? "compiled" : "compile_error";
    } catch (const MissingFeature& missing) {
      return std::to_string(missing.where.line) + ": " + missing.cause;
    }
  }
};

std::vector<std::size_t> parameter_sizes(const CompiledKernel& kernel) {
  std::vector<std::size_t> sizes;
  sizes.reserve(kernel.parameters.size());
  for (const Parameter& parameter : kernel.parameters) sizes.push_back(parameter.size);
  return sizes;
}

TEST_P(DeviceHalf, HasWhatExtensionsUse) {
  const Compilation result =
      run(read_text(KBENCH_SOURCE_DIR "/tests/unit/compiler/device_half.cu", 1 << 20),
          {"rows<float>", "rows<double>", "rows<c10::Half>", "rows<c10::BFloat16>", "mixed"});
  EXPECT_THAT(messages(result), ElementsAre());
  ASSERT_TRUE(result.code);
  const std::vector<CompiledKernel>& kernels = result.code->kernels;
  EXPECT_THAT(parameter_sizes(kernels[2]), ElementsAre(24, 24, 8));
  EXPECT_EQ(kernels[2].parameters[2].type, DType::fp16);
  EXPECT_EQ(kernels[3].parameters[2].type, DType::bf16);
  EXPECT_THAT(parameter_sizes(kernels[4]), ElementsAre(8, 8, 8, 8, 40, 16));
  EXPECT_THAT(result.code->globals, ElementsAre());
}

TEST_P(DeviceHalf, FindsKernelsByTheHostsNames) {
  const Compilation result = run(
      R"(#include <torch/extension.h>
         static __global__ void twin(int64_t*) {}
         static __global__ void twin(float*, short) {}
         namespace ops { namespace { template <class T> __global__ void generic(T) {} } })",
      {"static_cast<void(&)(long*)>(twin)", "static_cast<void(&)(float*, short)>(twin)",
       "ops::generic<c10::Half>", "ops::generic<__nv_bfloat162>", "ops::generic<dim3>",
       "ops::generic<at::GenericPackedTensorAccessor<float, 3ul, at::RestrictPtrTraits, long> >"});
  ASSERT_TRUE(result.code) << testing::PrintToString(messages(result));
  const ElfFile elf(result.code->binary);
  std::vector<std::size_t> last_sizes;
  for (const CompiledKernel& kernel : result.code->kernels) {
    EXPECT_NE(elf.find_symbol(kernel.symbol), nullptr);
    last_sizes.push_back(kernel.parameters.back().size);
  }
  EXPECT_THAT(last_sizes, ElementsAre(8, 2, 2, 4, 12, 56));
}

TEST_P(DeviceHalf, ListsWritableGlobalsOfAnySize) {
  for (const char* name : {"tables::taps", "fixed", "hidden", "weights", "unused"}) {
    request_.globals.push_back({name, {"my kérnel.hip", 1}});
  }
  const Compilation result = run(
      R"(static __constant__ float weights[1000];
         namespace tables { __constant__ float taps[3] = {1, 2, 3}; }
         namespace { __device__ int hidden = 7; }
         __constant__ const float fixed[2] = {4, 5};
         static __device__ char unused[5];
         __device__ double other[64];
         __global__ void k(float* x, int i) {
           printf("%d", i);
           *x = weights[1] + tables::taps[1] + hidden + fixed[i] + other[i]++;
         })",
      {"k"});
  ASSERT_TRUE(result.code) << testing::PrintToString(messages(result));
  const ElfFile elf(result.code->binary);
  std::vector<std::string> found;
  for (const CompiledGlobal& global : result.code->globals) {
    found.push_back(global.name + " " + std::to_string(global.bytes));
    if (global.symbol.empty()) continue;
    const ElfFile::Symbol* symbol = elf.find_symbol(global.symbol);
    ASSERT_NE(symbol, nullptr) << global.name;
    EXPECT_EQ(symbol->st_size, global.bytes);
    if (request_.target.platform == Platform::nvidia) continue;
    EXPECT_NE(ELF64_ST_BIND(symbol->st_info), STB_LOCAL) << global.name;
    // hipRTC 7 puts __constant__ ones among the read-only data, which only the host then writes.
    const bool is_constant = global.name == "tables::taps" || global.name == "weights";
    if (is_constant && on_gpu() && symbol->section->name == ".rodata") continue;
    EXPECT_NE(symbol->section->sh_flags & SHF_WRITE, 0U) << global.name;
  }
  EXPECT_THAT(found, ElementsAre("tables::taps 12", "fixed 0", "hidden 4", "weights 4000",
                                 "unused 5", "other 512"));
}

TEST_P(DeviceHalf, ListsAKernelsOwnStaticsOrSaysThatItCannot) {
  const std::string source =
      "__global__ void k(int* x) {\n static int memo[99]; memo[*x] += *x; *x = memo[3]; }";
  if (request_.target.platform == Platform::amd) {
    EXPECT_THAT(lack_in(source), HasSubstr("2: writable globals take 396 bytes"));
  } else {
    EXPECT_THAT(run(source, {"k"}).code.value().globals,
                ElementsAre(testing::Field(&CompiledGlobal::bytes, 396)));
  }
}

TEST_P(DeviceHalf, TellsItsOwnLacksFromTheCandidatesErrors) {
  const auto in_kernel = [&](const std::string& header, const std::string& statement) {
    return lack_in("#include <" + header + ">\n__global__ void k(float* x) { " + statement + " }");
  };
  const bool is_amd = request_.target.platform == Platform::amd;
  EXPECT_THAT(in_kernel("tuple", "std::tuple<int> one;"),
              HasSubstr(is_amd ? "compiled" : "2: kbench's device headers"));
  EXPECT_THAT(in_kernel("ATen/NumericUtils.h", "*x = at::_isnan(*x);"), HasSubstr("_isnan"));
  EXPECT_THAT(in_kernel("thrust/pair.h", "thrust::pair<int, int> two;"),
              HasSubstr("2: kbench has no <thrust/pair.h>"));
  EXPECT_EQ(in_kernel("torch/extension.h", "*x = typo;"), "compile_error");
  EXPECT_EQ(in_kernel("vector", "std::vector<int> v(*x); v.push_back(1);"), "compile_error");
  EXPECT_EQ(in_kernel("iostream", "std::cout << 1;"), "compile_error");

  const bool is_nvidia = request_.target.platform == Platform::nvidia;
  EXPECT_THAT(in_kernel("cuda.h", R"(asm("ex2.approx.f32 %0, %0;" : "+f"(*x));)"),
              HasSubstr(is_nvidia ? "compiled" : "inline assembly"));
  EXPECT_THAT(in_kernel("cuda.h", R"(asm volatile("cp.async.commit_group;");)"),
              HasSubstr(is_nvidia ? "compiled" : "inline assembly"));
  EXPECT_THAT(in_kernel("cuda.h", "*x = __vadd4(*x, 1);"),
              HasSubstr(is_nvidia ? "compiled" : "__vadd4"));
}

INSTANTIATE_TEST_SUITE_P(On, DeviceHalf, testing::Values("gfx942", "sm_90", "cpu"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace kbench
