#include "comgr.h"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "kbench/compiler/comgr.h"

namespace kbench::emulator {
namespace comgr {

// All that is needed of amd_comgr.h, which not every ROCm comes with. Its handles are 64 bits.
constexpr int kExecutable = 8;

template <class... Arguments>
bool call(const char* name, Arguments... arguments) {
  static const std::optional<SharedLibrary> library = open_comgr();
  if (!library) throw MachineError("libamd_comgr, which comes with hipRTC, was not found");
  return library->require<int(Arguments...)>(name)(arguments...) == 0;
}

struct Reading {
  std::string_view code;
  std::string text;
};

std::uint64_t read_code(std::uint64_t from, char* to, std::uint64_t size, void* reading) {
  const std::string_view code = static_cast<Reading*>(reading)->code;
  return from < code.size() ? code.copy(to, size, from) : 0;
}

void keep_text(const char* text, void* reading) {
  static_cast<Reading*>(reading)->text = text + std::strspn(text, " \t");
}

void ignore_address(std::uint64_t, void*) {}

// "file:line:column"
Location location_in(std::string text) {
  Location where;
  for (int* number : {&where.column, &where.line}) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos) return {};
    *number = static_cast<int>(std::strtol(text.c_str() + colon + 1, nullptr, 10));
    text.resize(colon);
  }
  where.file = text.substr(text.starts_with(kNoFolder) ? kNoFolder.size() : 0);
  return where;
}

}  // namespace comgr

Disassembler::Disassembler(const std::string& isa, std::string_view code) : code_(code) {
  // Features change no instruction, and comgr 2.8 garbles them and then complains of them.
  const std::string plain = isa.substr(0, isa.find(':'));
  if (!comgr::call("amd_comgr_create_disassembly_info", plain.c_str(), comgr::read_code,
                   comgr::keep_text, comgr::ignore_address, &handle_)) {
    throw MachineError("libamd_comgr cannot disassemble code for " + isa);
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): the library was found when this was made.
Disassembler::~Disassembler() { comgr::call("amd_comgr_destroy_disassembly_info", handle_); }

Disassembler::Line Disassembler::at(std::uint64_t offset) const {
  comgr::Reading reading{code_};
  std::uint64_t bytes = 0;
  if (comgr::call("amd_comgr_disassemble_instruction", handle_, offset, &reading, &bytes) &&
      bytes > 0) {
    return {std::move(reading.text), bytes};
  }
  std::uint32_t word = 0;
  comgr::read_code(offset, reinterpret_cast<char*>(&word), sizeof word, &reading);
  return {fmt::format(".long {:#x}", word), sizeof word};
}

Symbolizer::Symbolizer(std::string_view object) {
  comgr::call("amd_comgr_create_data", comgr::kExecutable, &data_);
  comgr::call("amd_comgr_set_data", data_, object.size(), object.data());
  comgr::call("amd_comgr_create_symbolizer_info", data_, comgr::keep_text, &handle_);
}

// NOLINTNEXTLINE(bugprone-exception-escape): the library was found when this was made.
Symbolizer::~Symbolizer() {
  if (handle_ != 0) comgr::call("amd_comgr_destroy_symbolizer_info", handle_);
  comgr::call("amd_comgr_release_data", data_);
}

std::vector<Location> Symbolizer::at(std::uint64_t address) const {
  comgr::Reading reading;
  comgr::call("amd_comgr_symbolize", handle_, address, /*is_code=*/true, &reading);
  // Each line is "function at place", after " (inlined by) " on all but the first.
  std::vector<Location> places;
  std::istringstream lines(reading.text);
  constexpr std::string_view kAt = " at ";
  for (std::string line; std::getline(lines, line);) {
    const std::size_t at = line.find(kAt);
    if (at != std::string::npos) places.push_back(comgr::location_in(line.substr(at + kAt.size())));
  }
  return places;
}

}  // namespace kbench::emulator
