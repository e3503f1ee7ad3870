#include <fmt/format.h>

#include "sample_task.h"

namespace kbench::test {
namespace {

std::string with_input(const std::string& fields) {
  return "inputs:\n  x: {" + fields + "}\noutputs:\n  out: {shape: []}\n" + kOneCase;
}

TEST(Config, EverySpellingGivesTheSameCase) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : kTensors + kOneCase)
    utf16 += c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, 0};
  const std::vector<std::string> spellings{
      utf16,
      "\xEF\xBB\xBF%YAML 1.2\n---\n" + kTensors + kOneCase + "...\n",
      "# comment\n---\n" + kTensors + kOneCase + "---\n",
      kTensors + "cases:   # sizes\n- B: '2'  \n  D: 1_024\n  scored: yes\nsmoke:",
      kTensors + "cases: [{B: +2, D: 0o2000}]",
      kTensors + "cases:\n  - ? B\n    : !!int 2\n    \"D\": >\n      0x400\n",
      kTensors + "dims: &d {B: 2, D: 5}\ncases:\n  - {<<: [*d, {B: 3}], D: 1024}",
      kTensors + "dims: {B: 1, D: B * 512}\ncases: [{B: 2}]",
      kTensors + "cases:\n  - B: 2\n\t# comment\n    D:\t1024\t\n\t\n",
      "inputs:\n\tx:\n\t\tshape: [B, D]\noutputs:\n\tout: {shape: [B]}\n" + kOneCase,
      kTensors + "cases:\n\t- B: 2\n\t  D: 1024",
      kTensors + "cases:\n\t-\tB: 2\n\t\tD: 1024",
      R"({"inputs":{"x":{"shape":["B","D"]}},"outputs":{"out":{"shape":["B"]}},"cases":[{"B":2,"D":1024}]})"};
  for (const std::string& config : spellings) {
    SCOPED_TRACE(config);
    const std::vector<Case> cases = cases_of(config);
    ASSERT_EQ(cases.size(), 1U);
    EXPECT_EQ(to_string(cases[0].dims), "B=2 D=1024");
    EXPECT_EQ(cases[0].inputs[0].shape, (Shape{2, 1024}));
    EXPECT_TRUE(cases[0].scored);
  }
}

TEST(Config, DescribesTheTask) {
  const Task task = load_config(kTensors + kOneCase +
                                "description: 'No: 007'\ndtypes: [Half, bfloat16]\nkernel: k.hip");
  EXPECT_EQ(task.id, "é a");
  EXPECT_EQ(task.description, "No: 007");
  EXPECT_EQ(task.kernel_path, task.config_path.parent_path() / "k.hip");
  EXPECT_THAT(task.dtypes, testing::ElementsAre(DType::fp16, DType::bf16));
  EXPECT_EQ(make_cases(task, DType::bf16, 0)[0].outputs[0].dtype, DType::bf16);
  EXPECT_THROW(make_cases(task, DType::fp32, 0), InputError);
  EXPECT_EQ(load_config(kTensors + kOneCase, "a\r\n").sha256,
            load_config(kTensors + kOneCase, "a").sha256);
  EXPECT_NE(load_config(kTensors + kOneCase, "a").sha256,
            load_config(kTensors + kOneCase, "b").sha256);
}

TEST(Config, FaultsOfFormNameTheirLine) {
  const std::string good = kTensors + kOneCase;
  expect_refused({
      {"", 1, "'inputs' is missing"},
      {",", 1, "not valid YAML"},
      {"```yaml\n" + good + "```", 1, "Markdown fence"},
      {"description:\u00A0a\n" + good, 2, "line 1 holds a no-break space"},
      {good + "cases: []", 7, "duplicate key 'cases': on line 5 and on line 7"},
      {good + "tolerence: {}", 7, "did you mean 'tolerance'"},
      {good + "tolerance: {rtol: -1}", 7, "negative"},
      {good + "tolerance: 1e-4", 7, "expected a map"},
      {good + "dtypes: [int32]", 7, "only a tensor"},
      {good + "reference: other.py", 7, "other.py is missing"},
      {good + "description: 'a\nsmoke: []", 8, "never closed"},
      {good + "smoke: [", 7, "not valid YAML"},
      {good + "---\nsmoke: []", 8, "second YAML document"},
      {good + "dims:\n  a:\n\tb:", 9, "width of a tab"},
      {good + "vary: {DD: [1, 2]}", 7, "did you mean 'D'"},
      {good + "vary: {D: [2, 1]}", 7, "lo <= hi"},
      {good + "vary: {D: [1, 2, 0]}", 7, "step"},
      {good + "smoke: [{B: 1, D: 1, scored: true}]", 7, "cannot be scored"},
      {good + "  - {B: 1, D: 1, nmae: big}", 7, "did you mean 'name'"},
      {good + "  - {B: 1, D: 1, score: false}", 7, "did you mean 'scored'"},
      {good + "  - {B: 1, D: 1, inits: {x: zeros}}", 7, "did you mean 'init'"},
      {good + "  - {B: 1, D: 1, init: {out: zeros}}", 7, "unknown key 'out'"},
      {good + "  - {B: 1, D: 1, name: case1}", 7, "on line 6 and on line 7"},
      {good + "  - {B: 1, D: 1, x: 1}", 7, "both a tensor and a dim"},
      {good + "  - {B: 1, D: 1, a-b: 1}", 7, "C identifier"},
      {good + "  - {B: 1, D: 010}", 7, "octal"},
      {good + "  - {B: 1, D:2}", 7, "space after its colon"},
      {kTensors + "cases: []", 5, "at least one"},
      {with_input("shpae: [B]"), 2, "did you mean 'shape'"},
      {with_input("shape: [min(B, D)]"), 2, "needs quotes"},
  });
}

TEST(Config, FaultsOfValueNameTheirLineAndCase) {
  expect_refused({
      {kTensors + "cases: [{B: 1, d: 1}]", 2,
       "case 'case1' (line 5): unknown dim 'D'; did you mean 'd'"},
      {kTensors + "cases: [{B: D, D: B + 1}]", 5, "B -> D -> B"},
      {kTensors + "cases: [{B: 1, D: 2.5}]", 2, "not a whole number"},
      {kTensors + "cases: [{B: 1 << 32, D: 1 << 30}]", 2, "overflows"},
      {kTensors + kOneCase + "vary: {B: [-5, 0]}", 7, "no valid case"},
      {with_input("shape: [B - 3]"), 2, "no size can be negative"},
      {with_input("shape: [B], dtype: int64"), 2, "randint"},
      {with_input("shape: [B], dtype: int8, init: {randint: [0, 129]}"), 2, "do not fit"},
      {with_input("shape: [B], dtype: fp16, init: {uniform: [0, 1e5]}"), 2, "do not fit"},
      {with_input("shape: [B], init: {normal: [0, -1]}"), 2, "negative"},
      {with_input("shape: [B], init: {uniform: [1, 1]}"), 2, "lo < hi"},
      {with_input("shape: [B], init: {uniform: [1]}"), 2, "two numbers"},
      {with_input("shape: [B], init: identity"), 2, "two axes"},
      {with_input("shape: [B], init: zero"), 2, "did you mean 'zeros'"},
  });
}

TEST(Config, InputPastALimitIsRefused) {
  std::string bomb = "[&a0 [1, 1]";
  for (int i = 0; i < 25; ++i) bomb += fmt::format(", &a{1} [*a{0}, *a{0}, *a{0}]", i, i + 1);
  std::string many_cases = "cases: [&c {B: 1, D: 1}";
  for (int i = 1; i < 1000; ++i) many_cases += ", *c";
  const auto entries = [](int count, const std::string& value) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("n{}: {}, ", i, value);
    return text;
  };
  const auto outputs = [&](int count) {
    return "inputs: {x: {shape: []}}\n\n\noutputs: {" + entries(count, "{shape: []}") + "}\n";
  };
  std::string many_inits = "smoke: [&s {B: 1, D: 1, init: {x: zeros}}";
  for (int i = 0; i < 64; ++i) many_inits += ", *s";
  expect_refused({
      {bomb + "]", 1, "aliases expanded"},
      {"&a [*a]", 1, "what contains it"},
      {std::string(40, '[') + std::string(40, ']'), 1, "deeper than the limit"},
      {std::string(1'000'000, '['), 1, "deeper than the limit"},
      {kTensors + many_cases + ", *c]", 5, "1001 cases"},
      {outputs(2048) + kOneCase, 1, "2049 tensors"},
      {outputs(100) + many_cases + "]", 5, "101000 tensors over all cases"},
      {kTensors + many_cases + "]\ndims: {" + entries(200, std::string(60, '-') + "1") + "}", 5,
       "bytes of expressions over all cases"},
      {kTensors + kOneCase + "dims: {" + entries(257, "1") + "}", 7, "257 dims"},
      {kTensors + kOneCase + many_inits + "]", 7, "65 smoke cases with an init"},
      {kTensors + "cases: [{B: [1, 1, 1, 1, 1, 1, 1, 1, 1], D: B}]", 2, "18 axes"},
  });
  const std::string comment(4 << 20, '#');
  EXPECT_THAT(input_error_of([&] { load_config(comment); }),
              testing::HasSubstr("config.yaml: the file is larger"));
  EXPECT_THAT(input_error_of([&] { load_config(kTensors + kOneCase, comment + "#"); }),
              testing::HasSubstr("reference.py: the file is larger"));
}

TEST(Config, AKeyThatSomethingUsesIsADim) {
  const std::string config = kTensors + "cases: [{B: 1, D: 1, score: 2, limit: 3}]";
  EXPECT_NO_THROW(load_config(config, "def forward(x, score: int): return x"));
  EXPECT_THROW(load_config(config, "def forward(x):\n  score = x\n  return score"), InputError);
}

}  // namespace
}  // namespace kbench::test
