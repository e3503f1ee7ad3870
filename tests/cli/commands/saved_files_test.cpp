#include "driver.h"

namespace kbench::test {
namespace {

struct Project {
  std::string config;
  std::string reference;
  std::string kernel;
  std::string run_config;
};

const Project kCleanProject{
    R"(dtypes: [fp16]
dims: {scale: 0.25}
inputs:
  x: {shape: [N]}
outputs:
  out: {shape: [N]}
cases:
  - {N: 1024}
smoke:
  - {N: 131}
tolerance: {atol: 0.0001}
)",
    R"(SHIFT = 1024

def forward(x, scale: float):
    return x * scale + SHIFT * 0.0001
)",
    R"(#include <hip/hip_fp16.h>
__global__ void k(const __half* x, __half* out, int n, float scale, float shift) {
  if (threadIdx.x < n) out[threadIdx.x] = __float2half(__half2float(x[threadIdx.x]) * scale + shift);
}
#pragma kbench launch k<<<1, N>>>(x, out, N, scale, 1024 * 0.0001)
)",
    R"(tasks: [task]
device: cpu
cases: all
dtype: fp16
seed: 1024
rtol: 0.01
)"};

const Project kTypedProject{
    "%YAML 1.2\n---\n# Größen\n\"dtypes\":\n- FP16  \ndims:\n\t? scale\n\t: 25e-2\n"
    "inputs:\n\tx: &vector\n\t\tshape:\t['N']  # one axis\n\t\tdtype: float16\n"
    "outputs: {out: {<<: *vector, dtype: half}}\n\n"
    "cases:\n\t- N: 1_024\n\t  scored: Yes\nsmoke: [{\"N\": !!int 0x83}]\ntolerance:\n\tatol: "
    "1e-4\n",
    "\"\"\"Größen.\"\"\"  \nSHIFT = \\\n\t1_024  # π\n\t\n"
    "def forward(\n\tx,\n\tscale: float,\n):\t\n\t# comment\n\treturn (x * scale\n+ SHIFT * "
    "1e-4)\n",
    "/* Größen */\n #\tinclude \"hip/hip_fp16.h\"  \n"
    "__global__ void k(const half* x, half* out, int n, float scale, float shift) {\t\n"
    "\tconst int i = threadIdx.x;  // π\n"
    "\tif (i < n) out[i] = __float2half(__half2float(x[i]) * scale + shift);\n}\n"
    "#\tpragma  kbench launch k <<< 1, /* all */ N >>> \\  \n"
    "\t(x, out, N, scale, 1_024 * 1e-4);  // done\n",
    "# Größen\ntasks:\n\t- 'task'  \n\"device\": cpu\ncases: >-\n  all\ndtype: Half\nseed: 1_024\n"
    "rtol:\t1e-2\n"};

std::string as_typed(const std::string& text) { return text; }

// With CRLF, a byte-order mark and no last newline.
std::string as_notepad(const std::string& text) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : text.substr(0, text.size() - 1)) {
    saved += c == '\n' ? "\r\n" : std::string(1, c);
  }
  return saved;
}

std::string as_utf16(const std::string& text) {
  std::string saved;
  for (const char16_t unit : std::filesystem::path(as_notepad(text)).u16string()) {
    saved += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
  }
  return saved;
}

// The cases' results, without their times.
json judged(const Project& project, const std::string& name,
            std::string (*save)(const std::string&)) {
  const ScratchFolder folder;
  folder.write(name + "/task/config.yaml", save(project.config));
  folder.write(name + "/task/reference.py", save(project.reference));
  folder.write(name + "/task/kernel.hip", save(project.kernel));
  const Outcome outcome =
      run_for_json({"run", "--config", folder.write(name + "/run.yaml", save(project.run_config))});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  const json result = only_result(outcome);
  json facts{result.at("dtype"), outcome.json().at("seed")};
  for (const json& one : result.at("cases")) {
    for (const char* key : {"name", "dims", "shapes", "status", "elements"}) {
      facts.push_back(one.at(key));
    }
    for (const char* key : {"rtol", "atol"}) facts.push_back(one.at("tolerances").at(0).at(key));
  }
  return facts;
}

TEST(SavedFiles, GiveTheResultOfCleanOnes) {
  const json clean = judged(kCleanProject, "clean", as_typed);
  EXPECT_THAT(clean, testing::IsSupersetOf(std::vector<json>{"fp16", "passed", 131, 0.0001, 0.01}));
  EXPECT_EQ(judged(kTypedProject, "with spaces", as_typed), clean);
  EXPECT_EQ(judged(kTypedProject, "Zoë's \"déjà vu\"", as_notepad), clean);
  EXPECT_EQ(judged(kTypedProject, "核 $HOME `a` \\ [b] #1", as_utf16), clean);
}

}  // namespace
}  // namespace kbench::test
