#pragma once

#include <elf.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kbench {

// Where compilers differ in what they put into a code object.
struct ObjectTraits {
  bool is_cubin = false;  // Its sections have NVIDIA's names, and mix constants with variables.
  bool computes_on_load = false;   // A table that is not constant is accepted, and made writable.
  std::string_view export_prefix;  // Of the alias by which a device finds a variable.
  bool hides_local_symbols = false;
};

// The name that a symbol has in the source.
std::string source_name(const std::string& symbol);

// A little-endian ELF64 file in memory, which must outlive this view of it.
// Throws MachineError wherever the file is damaged.
class ElfFile {
 public:
  struct Section : Elf64_Shdr {
    std::string_view name;
    std::string_view bytes;  // Empty where the file holds none, as for .bss.
  };

  struct Symbol : Elf64_Sym {
    std::string_view name;
    const Section* section = nullptr;  // Null if it is undefined or absolute.
  };

  struct Note {
    std::string_view owner;
    std::uint32_t type = 0;
    std::string_view bytes;
  };

  explicit ElfFile(std::string_view bytes);
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  // The full table in the file's order, or the dynamic one if the file is stripped.
  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
  [[nodiscard]] std::vector<Note> notes() const;

  // Null if there is none.
  [[nodiscard]] const Section* find_section(std::string_view name) const;
  [[nodiscard]] const Symbol* find_symbol(std::string_view name) const;

  // The variable that a pointer at the start of this one will point at once it is loaded, or null.
  [[nodiscard]] const Symbol* pointee(const Symbol& pointer) const;

  // A data symbol's initial value. Empty if that is all zeros and the file does not store it.
  [[nodiscard]] static std::string_view bytes_of(const Symbol& symbol);

 private:
  void read_symbols();

  std::vector<Section> sections_;
  std::vector<Symbol> symbols_;
};

// The MessagePack of each note that describes an AMD code object's kernels.
std::vector<std::string_view> amd_metadata(const ElfFile& code);

}  // namespace kbench
