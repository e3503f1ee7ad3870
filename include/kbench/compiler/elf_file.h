#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kbench {

// A little-endian ELF64 file in memory, which must outlive this view of it.
// Throws MachineError wherever the file is damaged.
class ElfFile {
 public:
  struct Section {
    std::string_view name;
    std::uint32_t type = 0;   // SHT_...
    std::uint64_t flags = 0;  // SHF_...
    std::uint64_t address = 0;
    std::uint64_t size = 0;
    std::uint32_t link = 0;
    std::string_view bytes;  // Empty where the file holds none, as for .bss.
  };

  struct Symbol {
    std::string_view name;
    unsigned type = 0;     // STT_...
    unsigned binding = 0;  // STB_...
    std::uint64_t value = 0;
    std::uint64_t size = 0;
    const Section* section = nullptr;  // Null if it is undefined or absolute.
    bool is_undefined = false;
  };

  struct Note {
    std::string_view owner;
    std::uint32_t type = 0;
    std::string_view bytes;
  };

  explicit ElfFile(std::string_view bytes);
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
  // The full table in the file's order, or the dynamic one if the file is stripped.
  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] std::vector<Note> notes() const;

  // Null if there is none.
  [[nodiscard]] const Section* find_section(std::string_view name) const;
  [[nodiscard]] const Symbol* find_symbol(std::string_view name) const;

  // A data symbol's initial value. Empty if that is all zeros and the file does not store it.
  [[nodiscard]] static std::string_view bytes_of(const Symbol& symbol);

 private:
  void read_symbols();

  std::vector<Section> sections_;
  std::vector<Symbol> symbols_;
};

}  // namespace kbench
