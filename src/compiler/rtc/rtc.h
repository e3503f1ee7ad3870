#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backend.h"
#include "elf_file.h"
#include "kbench/core/shared_library.h"

// What hipRTC and NVRTC have in common.
namespace kbench {

// The calls of either library. `Program` and `Status` are the vendor's own types.
template <class Program, class Status>
class RtcLibrary {
 public:
  // `code` names the kind of output in the library's calls: "Code" or "CUBIN".
  RtcLibrary(const SharedLibrary& library, const std::string& prefix, const std::string& code,
             Status source_error)
      : source_error_(source_error) {
    const auto bind = [&]<class Function>(Function*& call, const std::string& name) {
      call = library.require<Function>((prefix + name).c_str());
    };
    bind(error_string_, "GetErrorString");
    bind(create_, "CreateProgram");
    bind(destroy_, "DestroyProgram");
    bind(add_name_, "AddNameExpression");
    bind(lowered_name_, "GetLoweredName");
    bind(compile_, "CompileProgram");
    bind(log_size_, "GetProgramLogSize");
    bind(log_, "GetProgramLog");
    bind(code_size_, "Get" + code + "Size");
    bind(code_, "Get" + code);
  }

  // Leaves the resources to the caller. A name that has no symbol gets an empty one.
  [[nodiscard]] Translated compile(const std::string& source, const std::vector<NameQuery>& kernels,
                                   const std::vector<std::string>& flags) const {
    Program program{};
    check(create_(&program, source.c_str(), "kbench_program", 0, nullptr, nullptr), "start");
    const std::unique_ptr<Program, Status (*)(Program*)> owner(&program, destroy_);
    for (const NameQuery& kernel : kernels) {
      check(add_name_(program, kernel.name.c_str()), "take a kernel's name");
    }
    std::vector<const char*> arguments;
    arguments.reserve(flags.size());
    for (const std::string& flag : flags) arguments.push_back(flag.c_str());
    const Status status = compile_(program, static_cast<int>(arguments.size()), arguments.data());

    Translated translated{.log = fetch(program, log_size_, log_)};
    std::erase(translated.log, '\0');
    if (status == source_error_) return translated;
    check(status, "compile: " + translated.log.substr(0, 1000));
    translated.binary = fetch(program, code_size_, code_);
    for (const NameQuery& kernel : kernels) {
      const char* symbol = nullptr;
      const bool found = lowered_name_(program, kernel.name.c_str(), &symbol) == Status{};
      translated.symbols.emplace_back(found && symbol != nullptr ? symbol : "");
    }
    return translated;
  }

 private:
  using GetSize = Status(Program, std::size_t*);
  using GetBytes = Status(Program, char*);

  void check(Status status, const std::string& action) const {
    if (status == Status{}) return;
    throw MachineError("the GPU compiler cannot " + action + " (" + error_string_(status) + ")");
  }

  std::string fetch(Program program, GetSize* get_size, GetBytes* get_bytes) const {
    std::size_t size = 0;
    check(get_size(program, &size), "size its output");
    std::string bytes(size, '\0');
    if (size != 0) check(get_bytes(program, bytes.data()), "return its output");
    return bytes;
  }

  Status source_error_;
  const char* (*error_string_)(Status) = nullptr;
  Status (*create_)(Program*, const char*, const char*, int, const char* const*,
                    const char* const*) = nullptr;
  Status (*destroy_)(Program*) = nullptr;
  Status (*add_name_)(Program, const char*) = nullptr;
  Status (*lowered_name_)(Program, const char*, const char**) = nullptr;
  Status (*compile_)(Program, int, const char* const*) = nullptr;
  GetSize* log_size_ = nullptr;
  GetBytes* log_ = nullptr;
  GetSize* code_size_ = nullptr;
  GetBytes* code_ = nullptr;
};

// The vendor's files below device_code/, then portable.h, the defines and the source.
std::string with_gpu_prelude(const std::vector<std::string>& files, const Translation& translation);

bool has_option(const Translation& translation, std::string_view option);

// Adds what `find` says of each symbol. One that it does not know is no kernel, and an error.
using FindResources = std::optional<KernelResources>(const ElfFile& code, const std::string& log,
                                                     const std::string& symbol);
Translated with_resources(Translated translated, FindResources* find);

// The folder of the first loaded library whose file name starts so, or nothing.
std::string folder_of_loaded(std::string_view name);
// An environment variable's value with `suffix` after it, or nothing if it is unset.
std::string folder_from_environment(const char* variable, const std::string& suffix = "");

}  // namespace kbench
