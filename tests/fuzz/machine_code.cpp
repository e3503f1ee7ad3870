#include "fuzz/machine_code.h"

#include <charconv>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "code/comgr.h"
#include "code/object.h"
#include "kbench/compiler/elf_file.h"
#include "kbench/emulator/machine.h"
#include "wave/wave.h"

namespace kbench::fuzz {
namespace machine_code {

using namespace emulator;

constexpr std::size_t kLineBytes = 8, kMostLines = 8, kMostHostBytes = 1 << 20;

// What the stand-in for the disassembler finds in the code. One s_endpgm covers the rest.
std::vector<std::string> listing;
std::minstd_rand chance;
alignas(64) std::array<std::byte, 1 << 14> buffer;

// 64-bit values are made of neighbours, so the halves of extreme doubles are here too.
constexpr u32 kExtremes[] = {0,          0,          1,          2,          31,         32,
                             63,         64,         0x7fff,     0x8000,     0xffff,     0x800000,
                             0x7fffffff, 0x80000000, 0x80000001, 0xfffffffe, 0xffffffff, 0xffffffff,
                             0x3f800000, 0x4f000000, 0xcf000001, 0x7f7fffff, 0x7f800000, 0xff800000,
                             0x7fc00000, 0x7ff00000, 0xfff00000, 0x7fefffff, 0x43e00000, 0x7c00fc00,
                             0x7e007bff, 0x80008000, 0x7f7f8080};

u32 any_number() {
  const auto pick = static_cast<u32>(chance());
  return pick % 8 == 0 ? pick * 0x9e3779b9 : kExtremes[pick / 8 % std::size(kExtremes)];
}

// Rows of numbers, of small offsets, and of each half of an address, for registers to copy.
struct Rows {
  std::array<Lanes, 61> numbers;
  Lanes offsets, low, high;
};

const Rows& rows() {
  static const Rows kRows = [] {
    Rows made{};
    for (Lanes& row : made.numbers) std::generate(row.begin(), row.end(), any_number);
    const std::array<u64, 3> starts{address_of(buffer.data()), kLdsAperture, kScratchAperture};
    for (u32 lane = 0; lane < kMostLanes; ++lane) {
      made.offsets[lane] = lane * 7 % 50;
      made.low[lane] = static_cast<u32>(starts[lane % 3]) + made.offsets[lane];
      made.high[lane] = static_cast<u32>(starts[lane % 3] >> 32);
    }
    return made;
  }();
  return kRows;
}

void fill_registers(Wave& wave, const Instruction&) {
  const Rows& from = rows();
  const auto style = chance() % 4;
  const bool has_addresses = style >= 2;
  for (std::size_t index = 0; index < kSpareVgpr; ++index) {
    const Lanes& half = index % 2 == 0 ? from.low : from.high;
    const Lanes& place = style == 2 ? from.offsets : half;
    wave.v[index] = has_addresses ? place : from.numbers[chance() % from.numbers.size()];
  }
  // Each four are an address, and the rest of a buffer's descriptor.
  for (int first = 0; first < kScalarRegisters; first += 4) {
    for (int nth = 0; nth < 4; ++nth) wave.s[first + nth] = any_number();
    if (!has_addresses) continue;
    const u64 stride = chance() % 2 == 0 ? 0 : u64{any_number()} << 48;
    wave.set_scalar(Operand::scalar(first, 2), address_of(buffer.data()) | stride);
  }
  if (has_addresses) wave.s[kM0] = chance() % 2 * 64;
  if (chance() % 4 != 0) wave.set_scalar(Operand::scalar(kExec, 2), wave.all_lanes());
  if (chance() % 2 == 0) wave.mode = any_number();
  wave.scc = chance() % 2 == 0;
}

// Each has a kernel k at the start of its code. The tables gain a row that fills the registers.
const std::map<std::string, std::string, std::less<>>& objects() {
  static const auto kObjects = [] {
    for (const Chip chip : {Chip::gfx90a, Chip::gfx942, Chip::gfx950, Chip::gfx11, Chip::gfx12}) {
      const_cast<Table&>(Table::of(chip)).add("fill_registers", {fill_registers});
    }
    rows();
    std::map<std::string, std::string, std::less<>> read;
    const char* folder = std::getenv("KBENCH_FUZZ_OBJECTS");
    for (const auto& file : std::filesystem::directory_iterator(folder != nullptr ? folder : "")) {
      std::ostringstream bytes;
      bytes << std::ifstream(file.path()).rdbuf();
      read[file.path().filename()] = bytes.str();
    }
    return read;
  }();
  return kObjects;
}

// Lines that cannot loop, with their encodings written over the object's code.
void list(std::istream& lines, std::string& binary) {
  char* code = binary.data() + ElfFile(binary).find_section(".text")->sh_offset;
  listing = {"fill_registers"};
  for (std::string line; listing.size() <= kMostLines && std::getline(lines, line);) {
    const std::size_t end = std::min(line.find(';'), line.size());
    u64 encoding = 0;
    if (end < line.size()) std::from_chars(&line[end + 1], line.data() + line.size(), encoding, 16);
    const auto has = [&](const char* word) { return line.find(word) != std::string::npos; };
    if ((has("s_setpc") || has("s_swappc")) && listing.size() > 1) break;
    if (has("branch") || has("s_call")) encoding &= 0x7fff;
    std::memcpy(code + listing.size() * kLineBytes, &encoding, kLineBytes);
    listing.push_back(line.substr(0, end));
  }
}

// A Fault is a verdict, and a MachineError a refusal.
template <class Work>
void allowing_refusals(Work work) {
  try {
    work();
  } catch (const Fault&) {
  } catch (const MachineError&) {
  }
}

void launch(Code& code, const std::string& symbol, u32 blocks, u32 threads) {
  static std::vector<std::byte> zeros(kMostHostBytes);
  static const std::vector<void*> kArguments(16, zeros.data());
  code.launch({symbol, symbol, {blocks, 1, 1}, {threads, 1, 1}, 0, kArguments});
}

}  // namespace machine_code

void object(std::string_view bytes) {
  using namespace machine_code;
  allowing_refusals([&] {
    Object read(bytes);
    const auto is_small = [](const auto& section) { return section.bytes.size() < kMostHostBytes; };
    if (std::all_of(read.sections.begin(), read.sections.end(), is_small)) read.reset_variables();
    Machine machine;
    const std::unique_ptr<Code> code = machine.load(bytes);
    for (const auto& kernel : read.kernels) launch(*code, kernel.first, 1, 1);
  });
}

void instruction(std::string_view bytes) {
  using namespace machine_code;
  std::istringstream lines{std::string(bytes)};
  std::string heading;
  std::getline(lines, heading);
  const auto found = objects().find(heading.substr(0, heading.find(' ')));
  if (found == objects().end()) return;
  std::string binary = found->second;
  list(lines, binary);
  chance.seed(std::hash<std::string_view>()(bytes));
  buffer.fill(std::byte{0x7f});

  Machine machine;
  machine.map(buffer, "the buffer");
  machine.begin_sample(static_cast<int>(chance() % 3), 1);
  const std::unique_ptr<Code> code = machine.load(binary);
  const auto crowd = chance() % 16;
  allowing_refusals([&] { launch(*code, "k", crowd == 0 ? 2 : 1, crowd == 1 ? 65 : 1); });
}

}  // namespace kbench::fuzz

namespace kbench::emulator {

Disassembler::Disassembler(const std::string&, std::string_view code) : code_(code) {}
Disassembler::~Disassembler() = default;

Disassembler::Line Disassembler::at(std::uint64_t offset) const {
  using namespace fuzz::machine_code;
  if (offset / kLineBytes < listing.size()) return {listing[offset / kLineBytes], kLineBytes};
  return {"s_endpgm", code_.size() - offset};
}

Symbolizer::Symbolizer(std::string_view) {}
Symbolizer::~Symbolizer() = default;
std::vector<Location> Symbolizer::at(std::uint64_t) const { return {}; }

}  // namespace kbench::emulator
