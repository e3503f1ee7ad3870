#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "kbench/compiler/compiler.h"
#include "support/scratch_folder.h"

namespace kbench {
namespace {

Compilation compile_for_host(const std::string& source,
                             const std::vector<std::string>& kernels = {"k"}) {
  CompileRequest request;
  request.source = "#line 1 \"my k.hip\"\n" + source;
  request.target = cpu_target(64);
  for (const std::string& name : kernels) request.kernels.push_back({name, {"my k.hip", 2}});
  return compile(request);
}

TEST(HostBackend, ResourcesAreEachKernelsOwn) {
  const Compilation compilation = compile_for_host(R"(
    __device__ float reduce(float x) { __shared__ float partial[16]; return partial[1] += x; }
    template <int N> __launch_bounds__(2 * N, 4) __global__ void tiled(float* y) {
      __shared__ float tile[N];
      extern __shared__ float more[];
      y[0] = reduce(tile[threadIdx.x] + more[0]);
    }
    extern "C" __global__ void plain(float* y) { y[0] = 1; })",
                                                   {"tiled<32>", "tiled<128>", "plain"});
  ASSERT_TRUE(compilation.code) << compilation.diagnostics.at(0).message;
  std::vector<std::pair<std::int64_t, int>> found;
  for (const CompiledKernel& kernel : compilation.code->kernels) {
    found.emplace_back(kernel.resources.shared_bytes, kernel.resources.max_threads);
  }
  using testing::Pair;
  EXPECT_THAT(found, testing::ElementsAre(Pair(192, 64), Pair(576, 256), Pair(0, 1024)));
}

TEST(HostBackend, RefusesWhatAGpuCompilerWould) {
  const std::pair<const char*, const char*> sources[] = {
      {"extern \"C\" int system(const char*);\n__global__ void k() { system(\"\"); }", "'system'"},
      {"\n__global__ void k(char* s) { __builtin_puts(s); }", "'puts'"},
      {"\n__global__ void k() { fopen(\"x\", \"r\"); }", "fopen"},
      {"#define JOIN(a, b) a##b\n__global__ void k() { JOIN(as, m)(\"nop\"); }", "inline assembly"},
      {"\nint f() asm(\"other\");\n__global__ void k() {}", "inline assembly"},
      {"\n[[gnu::constructor]] void f() {}\n__global__ void k() {}", "constructor"},
      {"\nvoid f() __attribute__((ifunc(\"g\")));\n__global__ void k() {}", "ifunc"},
      {"\nint x __attribute__((__section__(\".init\")));\n__global__ void k() {}", "section"},
      {"\nlong x = clock64();\n__global__ void k() {}", "constant initializer"},
      {"\n__global__ void k(int* y) { __shared__ int s = 1; *y = s++; }", "initializer"},
      {"\n__device__ void k() {}", "__global__"},
      {"\n#error out of memory", "out of memory"}};
  for (const auto& [source, message] : sources) {
    SCOPED_TRACE(source);
    const Compilation compilation = compile_for_host(source);
    ASSERT_FALSE(compilation.code);
    const Diagnostic& error = compilation.diagnostics.at(0);
    EXPECT_THAT(error.message, testing::HasSubstr(message));
    EXPECT_EQ(error.where.file, "my k.hip");
    EXPECT_EQ(error.where.line, 2);
  }
}

TEST(HostBackend, AFeatureThatOnlyAGpuHasIsNotTheKernelsFault) {
  for (const std::string statement :
       {"*y = __builtin_amdgcn_ds_swizzle(*y, 1);", R"(asm("v_mov_b32 %0, 1" : "=v"(*y));)",
        "*(void**)y = malloc(4);"}) {
    EXPECT_THAT([&] { compile_for_host("__global__ void k(int* y) { " + statement + " }"); },
                testing::ThrowsMessage<MachineError>(testing::HasSubstr("the CPU device lacks")));
  }
}

TEST(HostBackend, AFailingCompilerIsNotTheKernelsFault) {
  const test::ScratchFolder folder;
  const std::filesystem::path compiler = folder.path() / "g++";
  setenv("KBENCH_CXX", compiler.c_str(), 1);
  EXPECT_FALSE(describe_compiler(Platform::cpu).available);
  for (const char* script :
       {"kill -KILL $$", "echo 'cc1plus: out of memory allocating 8 bytes' >&2; exit 1",
        "echo 'k.hip:9:1: fatal error: error writing to -: No space left' >&2; exit 1",
        "echo 'k.hip:1:1: internal compiler error: Killed' >&2; exit 4"}) {
    std::ofstream(compiler) << "#!/bin/sh\n" << script << '\n';
    std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
    EXPECT_THROW(compile_for_host("__global__ void k() {}"), MachineError) << script;
  }
  unsetenv("KBENCH_CXX");
}

}  // namespace
}  // namespace kbench
