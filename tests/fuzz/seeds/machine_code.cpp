// Usage: fuzz_seeds FOLDER ARCH...
// Writes what the emulator's targets start from: real code objects, lines of real disassembly for
// each mnemonic, and a dictionary of their words.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <utility>

#include "code/comgr.h"
#include "kbench/compiler/compiler.h"

namespace kbench::fuzz {
namespace {

namespace fs = std::filesystem;

// It has LDS, scratch and little else, so that it loads quickly.
constexpr const char* kPlain = R"(
extern "C" __global__ void k(int at) {
  __shared__ int shared[1024];
  int own[64];
  asm volatile(".rept 32\n s_nop 0\n .endr" : : "v"(shared + at), "v"(own + at) : "memory");
})";

// It has variables, a relocation, hidden arguments and a stack.
constexpr const char* kRich = R"(
__device__ int counts[8], first = 3;
__device__ int* place = counts + 1;
__constant__ float scales[2] = {1, 2};
extern "C" __global__ void k(float* out, char depth, double) {
  __shared__ float shared[64];
  float* own = (float*)__builtin_alloca(64);
  asm volatile("" : : "v"(own), "v"(shared) : "memory");
  out[*place + blockIdx.y] = scales[first++] * gridDim.x + own[depth];
})";

void write_object(const fs::path& file, const Target& target, const char* source) {
  CompileRequest request{.source = source, .target = target};
  request.kernels.push_back({"k"});
  const Compilation compilation = compile(request);
  if (!compilation.code) throw MachineError(compilation.diagnostics.at(0).message);
  std::ofstream(file) << compilation.code->binary;
}

// Random words reach every opcode. Few bits are set in the other fields, which are often reserved.
void write_lines(const fs::path& folder, const std::string& arch, bool has_both_sizes) {
  constexpr int kTries = 1 << 20, kExamples = 3;
  std::mt19937_64 random(1);
  std::array<std::uint64_t, 2> code{};
  const emulator::Disassembler disassembler("amdgcn-amd-amdhsa--" + arch,
                                            {reinterpret_cast<char*>(code.data()), sizeof code});
  std::map<std::string, int> examples;
  std::set<std::string> words;
  for (int nth = 0; nth < kTries; ++nth) {
    code = {random(), random()};
    const std::uint64_t opcode = nth % 2 == 0 ? 0xffff0000 : 0xffffff00;
    for (int thinning = 0; thinning < nth / 2 % 4; ++thinning) {
      code = {code[0] & (random() | opcode), code[1] & random()};
    }
    const std::string text = disassembler.at(0).text;
    if (text.starts_with('.') || text.find("/*") != std::string::npos) continue;
    const std::string mnemonic = text.substr(0, text.find(' '));
    const int count = ++examples[mnemonic];
    if (count > kExamples) continue;
    std::ofstream(folder / "corpus/instruction" / fmt::format("{}-{}-{}", arch, mnemonic, count))
        << fmt::format("{}{} \n{};{:x}\n", arch, has_both_sizes && count == 2 ? "-64" : "", text,
                       code[0]);
    std::istringstream split(text);
    words.insert(mnemonic + " ");
    for (std::string word; split >> word;) {
      word = word.substr(0, word.find_first_of("0123456789[(,"));
      if (word.size() > 2 && !mnemonic.starts_with(word)) words.insert(" " + word);
    }
  }
  std::ofstream dictionary(folder / "instruction.dict", std::ios::app);
  for (const std::string& word : words) dictionary << '"' << word << "\"\n";
}

void write_seeds(const fs::path& folder, const std::string& arch) {
  for (const char* below : {"objects", "corpus/object", "corpus/instruction"}) {
    fs::create_directories(folder / below);
  }
  Target target = target_for_arch(arch);
  write_object(folder / "corpus/object" / arch, target, kRich);
  write_object(folder / "objects" / arch, target, kPlain);
  const bool has_both_sizes = std::exchange(target.wave_size, 64) == 32;
  if (has_both_sizes) write_object(folder / "objects" / (arch + "-64"), target, kPlain);
  write_lines(folder, arch, has_both_sizes);
}

}  // namespace
}  // namespace kbench::fuzz

int main(int argc, char** argv) try {
  for (int nth = 2; nth < argc; ++nth) kbench::fuzz::write_seeds(argv[1], argv[nth]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "fuzz_seeds: %s\n", error.what());
  return 1;
}
