#include "snippets.h"

namespace kbench::test {
namespace {

// clang-format off
TEST(CpuGuards, MissingBarriersAndUnwrittenSharedMemoryAreWrong) {
  expect_cpu_verdicts({
      {"before_a_read", "", "__shared__ float s[128]; s[t] = t; r += s[t / 2] - t / 2;",
       "wrong", "of out are wrong"},
      {"between_waves", "", "__shared__ int s; if (t == 0) s = 2; __syncwarp(); r = v * s;",
       "wrong", "of out are wrong"},
      {"at_the_end_of_a_loop", "", R"(__shared__ float s[128];
        for (int j = 0; j < 2; ++j) { s[t] = j; __syncthreads(); r += s[t ^ 64] - j; })",
       "wrong", "of out are wrong"},
      {"with_both_barriers", "", R"(__shared__ float s[128];
        for (int j = 0; j < 2; ++j) { s[t] = j; __syncthreads(); r += s[t ^ 64] - j; __syncthreads(); })"},
      {"unwritten", "", "__shared__ float s[128]; s[t] += r; r = s[t];", "wrong", "of out are wrong"},
      {"unwritten_under_max", "", "extern __shared__ float s[]; r += fmaxf(s[t], 0);",
       "wrong", "of out are wrong"},
      {"divergent", "", "if (t < 9) __syncthreads();\n __syncthreads();",
       "wrong", "kernel k, block .*, thread .*: waits at the barrier at .*divergent.hip:[67]"}});
}

TEST(CpuGuards, OverrunsNameTheBuffer) {
  expect_cpu_verdicts({
      {"global_read", "", "r += 0 * x[i + 128];", "wrong", "kernel k, .*thread .*read past the end of input x"},
      {"global_write", "", "out[i] = r;", "wrong", "kernel k, .*thread .*write past the end of output out"},
      {"scratch_write", "", "sums[t] = r;", "wrong", "kernel k, .*thread .*past the end of .*sums"},
      {"shared_read", "", "__shared__ float s[128]; s[t] = 0; __syncthreads(); r += s[t + 1];",
       "wrong", "kernel k, .*thread \\(127, 0, 0\\): read past the end of __shared__ s"},
      {"shared_write", "", "__shared__ float s[127]; s[t] = r; r = s[t];",
       "wrong", "kernel k, .*write past the end of __shared__ s"},
      {"local_read", "", "float a[4]; for (int j = 0; j < 4; ++j) a[j] = v; r += 0 * a[t % 5];",
       "wrong", "kernel k, .*thread .*outside a local variable at .*local_read.hip:[0-9]"},
      {"local_write", "", "float a[4] = {}; a[t % 5] = r; r += 0 * a[t % 4];",
       "wrong", "outside a local variable"},
      {"local_rows_as_one", "", "float a[2][2] = {{0, 0}, {0, 0}}; (&a[0][0])[t % 4] = 0; r += a[0][t % 4];"},
      {"dynamic_write", "", "extern __shared__ float s[]; s[t + 1] = r;",
       "wrong", "kernel k, .*thread \\(127, 0, 0\\): write past the end of dynamic shared memory"}});
}

// Each counts its threads or blocks, and is off by the updates that are lost.
TEST(CpuGuards, APlainUpdateThatShouldBeAtomicIsWrong) {
  const auto in_shared = [](const char* type, const char* update) {
    return fmt::format("__shared__ {} s; if (t == 0) s = 0; __syncthreads(); {}; __syncthreads();"
                       "r += float(s) - 128;", type, update);
  };
  const Words bodies{in_shared("float", "s += 1"), in_shared("int", "++s"),
                     in_shared("__half", "s += __half(1)"), in_shared("double", "if (t % 64 == 0) s += 64"),
                     in_shared("int", "atomicAdd(&s, 1)")};
  expect_cpu_verdicts({{"float", "", bodies[0].c_str(), "wrong"},
                       {"int", "", bodies[1].c_str(), "wrong"},
                       {"half", "", bodies[2].c_str(), "wrong"},
                       {"one_lane_a_wave", "", bodies[3].c_str(), "wrong"},
                       {"atomic", "", bodies[4].c_str()}});
}

TEST(CpuGuards, BlocksThatShareASumNeedAtomics) {
  const ScratchFolder folder;
  const auto kernel = [&](const char* name, const char* update) {
    return Words{"--kernel", folder.write(name, fmt::format(R"(
__global__ void k(const float* x, float* out) {{ const int i = threadIdx.x; {}; }}
#pragma kbench zero out
#pragma kbench launch k<<<2, N>>>(x, out)
)", update))};
  };
  const Outcome outcome = judge_on_cpu(Words{kTwice} + kernel("plain.hip", "out[i] += x[i]") +
                                       kernel("atomic.hip", "atomicAdd(&out[i], x[i])"));
  EXPECT_THAT(column(results_of(outcome), "status"), ElementsAre("wrong", "passed")) << outcome;
}

TEST(CpuGuards, OrderedOrHarmlessStoresToOnePlacePass) {
  expect_cpu_verdicts({
      {"same_value", "", "__shared__ float s; s = 2; sums[0] = 1; __syncthreads(); r = v * s;"},
      {"any_winner", "", "__shared__ int s; s = t; __syncthreads(); if (s < 0 || s > 127) r = 0;"},
      {"turns_at_barriers", "", R"(__shared__ int s; if (t == 0) s = 0;
        for (int j = 0; j < 128; ++j) { __syncthreads(); if (t == j) ++s; }
        __syncthreads(); r += s - 128;)"},
      {"turns_in_a_wave", "", R"(__shared__ int s[2]; s[t / 64] = 0;
        for (int j = 0; j < 64; ++j) { __syncwarp(); if (t % 64 == j) ++s[t / 64]; }
        __syncwarp(); r += s[t / 64] - 64;)"},
      {"in_step", "", R"(__shared__ int a[128]; volatile int* s = a; s[t] = 1;
        for (int d = 1; d < 64; d *= 2) s[t] += s[t ^ d];
        r += s[t] - 64;)"},
      {"locked", "", R"(if (t == 0) {
          int* lock = (int*)sums;
          while (atomicCAS(lock, 0, 1) != 0) {}
          sums[1] += 1; __threadfence();
          if (sums[1] != atomicAdd(&sums[2], 1) + 1) __trap();
          atomicExch(lock, 0);
        })"},
      {"large_local_array", "", R"(float a[20000]; a[19999 - n] = r; __syncthreads(); r = a[19868];)"}});
}

TEST(CpuGuards, CodeForTheHostDoesNotCompile) {
  expect_cpu_verdicts({
      {"system", "#include <cstdlib>", R"(system("");)", "compile_error", "system"},
      {"fopen", "#include <cstdio>", R"(fopen("", "r");)", "compile_error", "fopen"},
      {"getenv", "#include <cstdlib>", R"(getenv("");)", "compile_error", "getenv"},
      {"socket_header", "#include <sys/socket.h>", "", "compile_error", "sys/socket.h"},
      {"own_system", R"(extern "C" int system(const char*);)", R"(system("");)", "compile_error", "'system'"},
      {"own_fopen", R"(extern "C" void* fopen(const char*, const char*);)", R"(fopen("", "r");)",
       "compile_error", "'fopen'"},
      {"own_socket", R"(extern "C" int socket(int, int, int);)", "socket(-1, -1, -1);", "compile_error", "'socket'"},
      {"own_fork", R"(extern "C" int fork();)", "if (n < 0) fork();", "compile_error", "'fork'"},
      {"own_getenv", R"(extern "C" char* getenv(const char*);)", R"(if (getenv("")) r = 0;)",
       "compile_error", "'getenv'"},
      {"own_environ", R"(extern "C" char** environ;)", "if (environ) r = 0;", "compile_error", "'environ'"},
      {"constructor", "struct S { long at; S() : at(clock64()) {} } s;", "", "compile_error", "constant initializer"},
      {"attribute", "__attribute__((constructor)) void early() {}", "", "compile_error", "constructor"},
      {"assembly", "", R"(asm volatile("nop");)", "compile_error", "inline assembly"}});
}
// clang-format on

TEST(ReferenceGuards, AReferenceThatTouchesFilesIsATaskError) {
  const ScratchFolder folder;
  const std::string data = folder.write("data", std::string(4096, '\0'));
  const std::filesystem::path saved = folder.path() / "saved";
  const std::pair<const char*, std::string> calls[] = {
      {"from_file", fmt::format("x = x + torch.from_file('{}', size=1)", data)},
      {"load", fmt::format("x = torch.load('{}')", data)},
      {"save", fmt::format("torch.save(x, '{}')", saved.string())}};
  Words tasks;
  for (const auto& [name, call] : calls) {
    tasks.push_back(changed_task(
        folder, name, "reference.py",
        fmt::format("import torch\ndef forward(x: torch.Tensor):\n    {}\n    return x * 2\n",
                    call)));
  }
  const Outcome outcome = judge_on_cpu(tasks);
  EXPECT_EQ(outcome.exit_code, 2);
  const json results = results_of(outcome);
  ASSERT_EQ(column(results, "status"), Words(tasks.size(), "task_error")) << outcome;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    EXPECT_THAT(text_of(results[i], "message"),
                AllOf(HasSubstr("reference.py:3"), HasSubstr(calls[i].first)));
  }
  EXPECT_FALSE(std::filesystem::exists(saved));
}

}  // namespace
}  // namespace kbench::test
