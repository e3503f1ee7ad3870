#include "hiprtc_options.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

#include "kbench/compiler/options.h"
#include "kbench/core/disk_room.h"
#include "kbench/core/files.h"
#include "kbench/core/temporary_folder.h"
#include "kbench/process/wire.h"
#include "text.h"

namespace kbench {
namespace {

constexpr rlim_t kMostContainedFileBytes = 256 << 20;

struct ContainedReply {
  Translated translated;
  std::string machine_error;
};

// Whatever it writes or prints stays in `folder`, and it finds no program to start.
[[noreturn]] void compile_inside(const std::filesystem::path& folder,
                                 const std::function<Translated()>& compile) {
  const int output = open((folder / "output").c_str(), O_WRONLY | O_CREAT, 0600);
  if (output < 0 || chdir(folder.c_str()) != 0) _exit(1);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(output, stream);
  for (const char* name : {"TMPDIR", "PATH", "AMD_COMGR_CACHE_DIR"})
    setenv(name, folder.c_str(), 1);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, kMostContainedFileBytes);
  setrlimit(RLIMIT_FSIZE, &limit);

  ContainedReply reply;
  try {
    reply.translated = compile();
  } catch (const std::exception& error) {
    reply.machine_error = error.what();
  }
  if (!(std::ofstream(folder / "draft") << pack(reply) << std::flush))
    std::perror("cannot write");
  else
    std::rename((folder / "draft").c_str(), (folder / "reply").c_str());
  _exit(0);
}

// LLVM's complaint, and its guess at what was meant.
std::string last_words(std::string_view output, int status) {
  constexpr std::string_view kLabel = "(LLVM option parsing): ";
  std::vector<std::string_view> said;
  for (std::string_view rest = output; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::size_t at = line.find(kLabel);
    if (at == std::string_view::npos) continue;
    const std::string_view words = line.substr(at + kLabel.size());
    said.push_back(words.substr(0, words.find("  Try: ")));
  }
  if (!said.empty()) return fmt::to_string(fmt::join(said, " "));
  const std::string_view first = take_line(output);
  if (!first.empty()) return std::string(first);
  return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it ends without a word";
}

}  // namespace

std::vector<std::string> hiprtc_option_flags(const Translation& translation) {
  std::vector<std::string> flags;
  if (translation.has_option("fast-math")) {
    // Kernels start a maximum from -INFINITY, which must keep its meaning.
    flags = {"-ffast-math", "-fno-finite-math-only"};
  }
  if (translation.has_option("no-fma")) flags.emplace_back("-ffp-contract=off");
  if (translation.has_option("unsafe-fp-atomics")) flags.emplace_back("-munsafe-fp-atomics");
  if (translation.has_option("flush-denormals")) {
    flags.emplace_back("-fgpu-flush-denormals-to-zero");
  }
  if (translation.target.wave_size > target_for_arch(translation.target.arch).wave_size) {
    flags.emplace_back("-mwavefrontsize64");
  }
  for (const std::string& setting : llvm_settings(translation.options)) {
    flags.insert(flags.end(), {"-mllvm", setting});
  }
  return flags;
}

Translated contained_if_risky(const Translation& translation,
                              const std::function<Translated()>& compile) {
  // LLVM aborts on some checked builds, which must not count against the source.
  if (llvm_settings(translation.options).empty() && !translation.checks_indices) return compile();
  const TemporaryFolder folder("kbench-compile-");
  std::fflush(nullptr);
  // It stays in this process's group, whose time and memory are watched.
  const pid_t child = fork();
  if (child < 0) throw_system_error("start the compiler");
  if (child == 0) compile_inside(folder.path(), compile);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));

  const auto read = [&](const char* name) {
    const std::filesystem::path file = folder.path() / name;
    return std::filesystem::exists(file) ? read_bytes(file, kMostContainedFileBytes) : "";
  };
  if (const std::string bytes = read("reply"); !bytes.empty()) {
    auto reply = unpack<ContainedReply>(bytes);
    if (!reply.machine_error.empty()) throw MachineError(reply.machine_error);
    return std::move(reply.translated);
  }
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM)) {
    throw ProcessKilled("the compiler was killed from outside");
  }
  const std::string words = last_words(read("output"), status);
  if (tells_of_failed_write(words)) throw MachineError("the compiler cannot write: " + words);
  return {.log = "error: the compiler fails with this file's -mllvm settings: " + words};
}

}  // namespace kbench
