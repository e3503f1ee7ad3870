#include "arguments/scalar_bits.h"
#include "fixture.h"

namespace kbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// Plans against fixed signatures: s(int), v(Pair), and (float*) for every other kernel.
class Planning : public testing::Test {
 protected:
  Program build(const std::string& pragmas, const std::string& source = "",
                const Defines& defines = {}) {
    compiles_ = 0;
    return build_program(
        file_with(pragmas, "constexpr int kRows = 8; void k(), s(), v(); struct Tile;\n" + source),
        two_cases(), target_for_arch("gfx942"), defines,
        [this](const CompileRequest& request) { return answer(request); });
  }

  int compiles_ = 0;
  std::string kernels_;  // Of the last compile.

 private:
  Compilation answer(const CompileRequest& request) {
    ++compiles_;
    kernels_.clear();
    Compilation result{CodeObject{}};
    for (const NameQuery& query : request.constants) result.constants[query.name] = std::int64_t{8};
    for (const NameQuery& query : request.kernels) {
      kernels_ += query.name + ";";
      Parameter parameter{Parameter::Kind::pointer, DType::fp32, false, 8, "float*"};
      if (query.name == "s") parameter = {Parameter::Kind::scalar, DType::int32, false, 4, "int"};
      if (query.name == "v") parameter = {Parameter::Kind::other, {}, false, 8, "Pair"};
      result.code->kernels.push_back(
          {query.name, {parameter}, {.shared_bytes = 16, .max_threads = 512}});
    }
    return result;
  }
};

TEST_F(Planning, InstantiatesWhatFiresInTheFewestCompiles) {
  const std::vector<std::tuple<std::string, std::string, int>> rows{
      {"launch k<<<kRows, 1>>>(x) if kRows > B", "k;", 1},
      {"launch k<D, dtype(index)><<<kRows, 1>>>(x)", "k<100, long long>;", 1},
      {"launch k<B < 5, -B, D > 3, true><<<1, 1>>>(x)", "k<1, -4, 1, true>;k<0, -8, 1, true>;", 1},
      {"launch k<kRows, unsigned int, float4><<<1, 1>>>(x)", "k<kRows, unsigned int, float4>;", 1},
      {"launch k<Tile<D / 2, Tile<kRows>>, D >> 1><<<1, 1>>>(x)", "k<Tile<50, Tile<kRows>>, 50>;",
       1},
      {"launch k<><<<1, 1>>>(x)", "k<>;", 1},
      {"launch k<B><<<1, 1>>>(x) if B > 4", "k<8>;", 1},
      {"launch k<B><<<1, 1>>>(x)\nrequire B == 4", "k<4>;", 1},
      {"tune T 3 4\nlet n = kRows\nlaunch k<T * 2><<<n, 1>>>(x)", "k<6>;", 1},
      {"launch k<kRows * 2><<<1, 1>>>(x)", "k<16>;", 2},
      {"let n = kRows\nlaunch k<B><<<1, 1>>>(x) if B == n", "k<8>;", 2},
      {"launch old<<<1, 1>>>(x) if arch(\"gfx90a\")\nlaunch k<<<1, 1>>>(x)", "k;", 1},
  };
  for (const auto& [pragmas, kernels, compiles] : rows) {
    const Program program = build(pragmas, "#ifdef __gfx90a__\nvoid old();\n#endif\n");
    EXPECT_FALSE(program.failure) << verdict(program);
    EXPECT_EQ(kernels_, kernels) << pragmas;
    EXPECT_EQ(compiles_, compiles) << pragmas;
  }
}

TEST_F(Planning, KeepsStepsInFileOrder) {
  const Program program = build(
      "tune T 1 2\ntune U 3\nscratch float4 t[B * D]\nzero out\ncopy t x\n"
      "launch k<<<dim3(B, T), warp_size, numel(S)>>>(t + 1)",
      "", {{"T", "5"}});
  ASSERT_EQ(verdict(program), "ready");
  EXPECT_EQ(program.defines, (Defines{{"T", "5"}, {"U", "3"}}));
  const CasePlan& plan = program.plans.at(1);
  EXPECT_EQ(plan.scratch.at(0).bytes, 8 * 100 * 16);
  EXPECT_EQ(std::get<FillStep>(plan.call.steps.at(0)).to.buffer, 2);
  EXPECT_EQ(std::get<CopyStep>(plan.call.steps.at(1)).bytes, 8 * 100 * 4);
  const auto& launch = std::get<LaunchStep>(plan.call.steps.at(2));
  EXPECT_THAT(launch.grid, testing::ElementsAre(8, 5, 1));
  EXPECT_THAT(launch.block, testing::ElementsAre(64, 1, 1));
  EXPECT_EQ(launch.shared_bytes, 6);
  EXPECT_EQ(launch.arguments.at(0).pointers.at(0).place.buffer, 3);
  EXPECT_EQ(launch.arguments.at(0).pointers.at(0).place.offset, 16);
}

TEST_F(Planning, UnrollsLoopsForEachCase) {
  const Program program = build(
      "for i < B / 2\nlaunch k<B><<<i + 1, 1>>>(x + i * D)\nzero out\nend\n"
      "for i < 4 - B\nlaunch k<<<1, 1>>>(x)\nend\nfor j < 2\nlaunch s<<<1, 1>>>(7 * j)\nend");
  ASSERT_EQ(verdict(program), "ready");
  EXPECT_EQ(program.plans.at(0).call.steps.size(), 2 * 2 + 2);
  const std::vector<Step>& steps = program.plans.at(1).call.steps;
  ASSERT_EQ(steps.size(), 4 * 2 + 2);
  for (std::size_t turn = 0; turn < 4; ++turn) {
    const auto& launch = std::get<LaunchStep>(steps[2 * turn]);
    EXPECT_EQ(launch.grid[0], turn + 1);
    EXPECT_EQ(launch.arguments.at(0).pointers.at(0).place.offset, turn * 400);
    EXPECT_TRUE(std::holds_alternative<FillStep>(steps[2 * turn + 1]));
  }
  EXPECT_EQ(field_of<int>(std::get<LaunchStep>(steps.back()).arguments.at(0)), 7);
}

TEST_F(Planning, RefusesBadLoops) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"for i < 2\nlaunch k<<<1, 1>>>(x)", "compile_error k.hip:1: this `for` has no"},
      {"launch k<<<1, 1>>>(x)\nend", "compile_error k.hip:2: this `end` has no"},
      {"for i < 2\nfor j < 2\nlaunch k<<<1, 1>>>(x)\nend\nend", "k.hip:2: only `launch`"},
      {"for i < 2\nlet n = 1\nlaunch k<<<1, 1>>>(x)\nend", "k.hip:2: only `launch`"},
      {"for B < 2\nlaunch k<<<1, 1>>>(x)\nend", "'B' is already a dim"},
      {"for i < 2\nlaunch k<i><<<1, 1>>>(x)\nend", "k.hip:2: 'i' is a loop's index"},
      {"for i < 2\nlaunch k<<<1, 1>>>(x) if i > 0\nend", "k.hip:2: 'i' is a loop's index"},
      {"for i < 2\nend\nlaunch k<<<1, 1>>>(x + i)", "k.hip:3: 'i' is a loop's index"},
      {"for i < 6\nlaunch k<<<1, 1>>>(x + i * D)\nend", "launch_error k.hip:2: 'x + i * D' points"},
      {"for i < 1 << 60\nlaunch k<<<1, 1>>>(x)\nend", "launch_error k.hip:2: more than 1000"},
  };
  for (const auto& [pragmas, words] : rows) EXPECT_THAT(verdict(build(pragmas)), HasSubstr(words));
}

TEST_F(Planning, AsksTheCompilerForTheSizeOfAScratchType) {
  const Program program = build(
      "scratch Tile t[B]\nscratch dtype(t) u[3]\n"
      "launch k<dtype(u)><<<sizeof(dtype(u)), 1>>>(t + 2)");
  ASSERT_EQ(verdict(program), "ready");
  EXPECT_EQ(kernels_, "k<Tile>;");
  EXPECT_EQ(compiles_, 1);
  const CasePlan& plan = program.plans.at(0);
  EXPECT_EQ(plan.scratch.at(0).bytes, 4 * 8);
  EXPECT_EQ(plan.scratch.at(1).bytes, 3 * 8);
  const auto& launch = std::get<LaunchStep>(plan.call.steps.at(0));
  EXPECT_EQ(launch.grid[0], 8);
  EXPECT_EQ(launch.arguments.at(0).pointers.at(0).place.offset, 16);
}

TEST_F(Planning, OffsetsPointersAsCDoes) {
  const std::vector<std::tuple<std::string, std::optional<std::size_t>, int>> rows{
      {"x + D - 1", 0, 396},
      {"out + numel(out) - B * 2", 2, 1568},
      {"&x[B]", 0, 16},
      {"(char*)x + 4", 0, 4},
      {"(const char* __restrict__)(x + 4) - 1 + 2", 0, 17},
      {"reinterpret_cast<float4*>(index + 1) + 1", 1, 24},
      {"(Tile*)x + 2", 0, 16},
      {"nullptr", std::nullopt, 0},
      {"(float*)NULL", std::nullopt, 0},
  };
  for (const auto& [text, buffer, bytes] : rows) {
    const Program program = build("launch k<<<1, 1>>>(" + text + ")");
    ASSERT_EQ(verdict(program), "ready");
    const Blob argument = std::get<LaunchStep>(program.plans[0].call.steps[0]).arguments.at(0);
    EXPECT_EQ(argument.bytes, std::string(8, '\0')) << text;
    ASSERT_EQ(argument.pointers.size(), buffer ? 1 : 0) << text;
    if (!buffer) continue;
    EXPECT_EQ(argument.pointers[0].place.buffer, buffer) << text;
    EXPECT_EQ(argument.pointers[0].place.offset, bytes) << text;
  }
}

TEST_F(Planning, FaultsOfTheFileAreCompileErrors) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"launch k<<<1, 1>>>(outt) if false", "unknown name 'outt'; did you mean 'out'"},
      {"let n = true ? 1 : ROWS", "unknown name 'ROWS'"},
      {"launch k<Missing><<<1, 1>>>(x) if false", "unknown name 'Missing'"},
      {"launch missing<1><<<1, 1>>>(x) if false", "no kernel named 'missing'"},
      {"launch k<x><<<1, 1>>>(x)", "dtype(x)"},
      {"let n = S", "'S' is a list"},
      {"let n = m\nlet m = 1", "used before it is declared"},
      {"let B = 1", "'B' is already a dim"},
      {"let kRows = 1", "already a constant of the file"},
      {"scratch float x[1]", "'x' is already a tensor"},
      {"zero x", "'x' is an input"},
      {"copy out index", "does not convert"},
      {"option fastmath", "did you mean 'fast-math'"},
      {"launch k<<<1, 1>>>(x, 1) if false", "passes 2 arguments, not 1. The kernel is k(float*)"},
      {"launch k<<<1, 1>>>(index) if false", "points to long long"},
      {"launch k<<<1, 1>>>(0)", "is a number"},
      {"launch s<<<1, 1>>>(x)", "is a pointer"},
      {"launch v<<<1, 1>>>(1)", "cannot be passed as 'Pair'"},
  };
  for (const auto& [pragmas, message] : rows) {
    const Program program = build(pragmas + "\nlaunch k<<<1, 1>>>(x)");
    ASSERT_THAT(verdict(program), AllOf(StartsWith("compile_error k.hip:1:"), HasSubstr(message)));
    EXPECT_THAT(program.diagnostics[0].source_line, StartsWith("#pragma kbench"));
  }
}

TEST_F(Planning, FaultsOfACaseAreLaunchErrors) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"launch k<<<B - 4, 1>>>(x)", "grid.x is 0"},
      {"launch k<<<1, 2048>>>(x)", "2048, above the device's limit of 1024"},
      {"launch k<<<1, dim3(64, 64)>>>(x)", "4096, above the device's limit of 1024"},
      {"launch k<<<1, 1024>>>(x)", "launch bounds of 512"},
      {"launch k<<<1 << 24, 256>>>(x)", "4294967296, above the device's limit of 4294967295"},
      {"launch k<<<1, 1, 65536>>>(x)", "(16 static, 65536 dynamic)"},
      {"launch k<D / (B - 4)><<<1, 1>>>(x)", "zero"},
      {"launch k<<<1, 1>>>(x - 1)", "points outside 'x'"},
      {"launch k<<<1, 1>>>(x + 401)", "to byte 1604 of 1600"},
      {"launch s<<<1, 1>>>(1LL << 31)", "2147483648, which does not fit"},
      {"launch k<<<1, 1>>>(x) if B > 4", "no launch fires"},
      {"scratch int t[-B]\nlaunch k<<<1, 1>>>(x)", "cannot have -4 elements"},
      {"scratch float t[1]\ncopy t x\nlaunch k<<<1, 1>>>(x)", "does not fit into 't'"},
  };
  for (const auto& [pragmas, message] : rows) {
    EXPECT_THAT(verdict(build(pragmas)),
                AllOf(StartsWith("launch_error k.hip:"), HasSubstr(message)));
  }
}

TEST_F(Planning, OnlyWhatACaseUsesCounts) {
  EXPECT_EQ(verdict(build("let n = D / (B - 4)\nlaunch k<<<n, 1>>>(x)\nrequire B > 4")),
            "skipped k.hip:3: `require B > 4` is false");
  EXPECT_EQ(verdict(build("launch k<<<1, 1>>>(index) if sizeof(dtype(index)) == 4\n"
                          "launch k<<<1, 1>>>(x)")),
            "ready");
}

TEST(ScalarBits, ConvertOrRefuse) {
  using Whole = std::int64_t;
  const std::vector<std::tuple<Value, DType, std::optional<std::uint64_t>>> rows{
      {Whole{-1}, DType::int32, 0xffffffff},
      {Whole{-128}, DType::int8, 0x80},
      {Whole{-129}, DType::int8, {}},
      {Whole{255}, DType::uint8, 255},
      {Whole{-1}, DType::uint64, {}},
      {2.0, DType::int32, 2},
      {1.5, DType::int32, {}},
      {1e19, DType::int64, {}},
      {Whole{4}, DType::boolean, 1},
      {0.1, DType::fp32, 0x3dcccccd},
      {1e300, DType::fp32, {}},
      {1e-300, DType::fp32, 0},
      {Whole{-2}, DType::fp16, 0xc000},
      {65519.0, DType::fp16, 0x7bff},
      {65520.0, DType::fp16, {}},
      {0x1p-24, DType::fp16, 1},
      {1.00390625, DType::bf16, 0x3f80},
      {1.00390626, DType::bf16, 0x3f81},
      {Whole{1}, DType::fp64, 0x3ffULL << 52},
  };
  for (const auto& [value, type, bits] : rows) {
    EXPECT_EQ(scalar_bits(value, type), bits) << to_string(value) << " as " << to_string(type);
  }
}

}  // namespace
}  // namespace kbench::test
