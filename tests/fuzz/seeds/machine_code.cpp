// Usage: fuzz_seeds FOLDER ARCH...
// Writes what the emulator's targets start from: real code objects, and lines of real disassembly.
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <utility>

#include "code/comgr.h"
#include "kbench/compiler/compiler.h"

namespace kbench::fuzz {
namespace {

namespace fs = std::filesystem;
using Words = std::array<std::uint64_t, 2>;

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
Words random_words(std::mt19937_64& random) {
  Words words{random(), random()};
  const std::uint64_t opcode = random() % 2 == 0 ? 0xffff0000 : 0xffffff00;
  for (auto thinning = random() % 4; thinning > 0; --thinning) {
    words = {words[0] & (random() | opcode), words[1] & random()};
  }
  return words;
}

// Each heading gets one line for each mnemonic.
void write_lines(const fs::path& folder, const std::string& arch,
                 const std::vector<std::string>& headings) {
  constexpr int kBatches = 256, kBatchTries = 4096;
  Words words{};
  const emulator::Disassembler disassembler("amdgcn-amd-amdhsa--" + arch,
                                            {reinterpret_cast<char*>(words.data()), sizeof words});
  const auto try_words = [&] {
    const std::string text = disassembler.at(0).text;
    if (text.starts_with('.') || text.find("/*") != std::string::npos) return;
    for (const std::string& heading : headings) {
      const fs::path file = folder / fmt::format("{}-{}", heading, text.substr(0, text.find(' ')));
      if (fs::exists(file)) continue;
      std::ofstream(file) << fmt::format("{}\n{};{:x}\n", heading, text, words[0]);
      return;
    }
  };
  // LLVM's printer crashes on a few words that no compiler emits, which ends only that batch.
  for (int batch = 0; batch < kBatches; ++batch) {
    const pid_t child = fork();
    if (child != 0) {
      waitpid(child, nullptr, 0);
      continue;
    }
    std::mt19937_64 random(batch);
    for (int nth = 0; nth < kBatchTries; ++nth) {
      words = random_words(random);
      try_words();
    }
    _exit(0);
  }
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
  write_lines(folder / "corpus/instruction", arch,
              {arch, arch + " again", has_both_sizes ? arch + "-64" : arch + " once more"});
}

}  // namespace
}  // namespace kbench::fuzz

int main(int argc, char** argv) try {
  for (int nth = 2; nth < argc; ++nth) kbench::fuzz::write_seeds(argv[1], argv[nth]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "fuzz_seeds: %s\n", error.what());
  return 1;
}
