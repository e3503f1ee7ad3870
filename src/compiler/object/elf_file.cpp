#include "kbench/compiler/elf_file.h"

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <cstring>

#include "kbench/core/error.h"

namespace kbench {
namespace {

[[noreturn]] void throw_damaged_elf() {
  throw MachineError("the compiler's output is not a whole ELF64 file");
}

std::string_view elf_slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw_damaged_elf();
  return bytes.substr(offset, size);
}

template <class Record>
Record elf_record(std::string_view bytes, std::uint64_t offset) {
  Record record;
  std::memcpy(&record, elf_slice(bytes, offset, sizeof record).data(), sizeof record);
  return record;
}

std::string_view elf_string(std::string_view table, std::uint64_t offset) {
  const std::size_t end = table.find('\0', offset);
  if (end == std::string_view::npos) throw_damaged_elf();
  return table.substr(offset, end - offset);
}

template <class Item>
const Item* find_named(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

std::string source_name(const std::string& symbol) {
  return symbol.starts_with("_Z") ? boost::core::demangle(symbol.c_str()) : symbol;
}

ElfFile::ElfFile(std::string_view bytes) {
  const auto file = elf_record<Elf64_Ehdr>(bytes, 0);
  if (!bytes.starts_with(ELFMAG) || file.e_ident[EI_CLASS] != ELFCLASS64) throw_damaged_elf();
  const std::string_view headers =
      elf_slice(bytes, file.e_shoff, file.e_shnum * sizeof(Elf64_Shdr));
  const auto names = elf_record<Elf64_Shdr>(headers, file.e_shstrndx * sizeof(Elf64_Shdr));
  const auto content = [&](const Elf64_Shdr& header) {
    return header.sh_type == SHT_NOBITS ? "" : elf_slice(bytes, header.sh_offset, header.sh_size);
  };
  for (std::size_t at = 0; at < headers.size(); at += sizeof(Elf64_Shdr)) {
    const auto header = elf_record<Elf64_Shdr>(headers, at);
    sections_.push_back({header, elf_string(content(names), header.sh_name), content(header)});
  }
  read_symbols();
}

void ElfFile::read_symbols() {
  const Section* table = find_section(".symtab");
  if (table == nullptr) table = find_section(".dynsym");
  if (table == nullptr) return;
  if (table->sh_link >= sections_.size()) throw_damaged_elf();
  for (std::size_t at = 0; at < table->bytes.size(); at += sizeof(Elf64_Sym)) {
    const auto entry = elf_record<Elf64_Sym>(table->bytes, at);
    const bool in_section = entry.st_shndx != SHN_UNDEF && entry.st_shndx < sections_.size();
    symbols_.push_back({entry, elf_string(sections_[table->sh_link].bytes, entry.st_name),
                        in_section ? &sections_[entry.st_shndx] : nullptr});
  }
}

std::vector<ElfFile::Note> ElfFile::notes() const {
  const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
  std::vector<Note> notes;
  for (const Section& section : sections_) {
    if (section.sh_type != SHT_NOTE) continue;
    for (std::uint64_t at = 0; at + sizeof(Elf64_Nhdr) <= section.bytes.size();) {
      const auto header = elf_record<Elf64_Nhdr>(section.bytes, at);
      at += sizeof header;
      const std::string_view owner = elf_slice(section.bytes, at, header.n_namesz);
      at += padded(header.n_namesz);
      notes.push_back({owner.substr(0, owner.find('\0')), header.n_type,
                       elf_slice(section.bytes, at, header.n_descsz)});
      at += padded(header.n_descsz);
    }
  }
  return notes;
}

std::vector<std::string_view> amd_metadata(const ElfFile& code) {
  constexpr std::uint32_t kMetadataNote = 32;  // NT_AMDGPU_METADATA
  std::vector<std::string_view> found;
  for (const ElfFile::Note& note : code.notes()) {
    if (note.owner == "AMDGPU" && note.type == kMetadataNote) found.push_back(note.bytes);
  }
  return found;
}

const ElfFile::Section* ElfFile::find_section(std::string_view name) const {
  return find_named(sections_, name);
}

const ElfFile::Symbol* ElfFile::find_symbol(std::string_view name) const {
  return find_named(symbols_, name);
}

const ElfFile::Symbol* ElfFile::pointee(const Symbol& pointer) const {
  for (const Section& table : sections_) {
    if (table.sh_type != SHT_RELA && table.sh_type != SHT_REL) continue;
    // A shared library has one table, by address. A cubin has one for each section.
    const bool is_dynamic = table.name == ".rela.dyn";
    if (!is_dynamic && table.sh_info != pointer.st_shndx) continue;
    const std::size_t stride = table.sh_type == SHT_RELA ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel);
    for (std::size_t at = 0; at + stride <= table.bytes.size(); at += stride) {
      const auto relocation = elf_record<Elf64_Rel>(table.bytes, at);
      if (relocation.r_offset != pointer.st_value) continue;
      const std::size_t index = ELF64_R_SYM(relocation.r_info);
      if (!is_dynamic) return &symbols_.at(index);
      const std::uint64_t address =
          elf_record<Elf64_Sym>(sections_.at(table.sh_link).bytes, index * sizeof(Elf64_Sym))
              .st_value +
          elf_record<Elf64_Rela>(table.bytes, at).r_addend;
      const auto found = std::ranges::find_if(symbols_, [&](const Symbol& symbol) {
        return ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_value == address;
      });
      return found == symbols_.end() ? nullptr : &*found;
    }
  }
  return nullptr;
}

std::string_view ElfFile::bytes_of(const Symbol& symbol) {
  if (symbol.section == nullptr || symbol.section->sh_type == SHT_NOBITS) return {};
  return elf_slice(symbol.section->bytes, symbol.st_value - symbol.section->sh_addr,
                   symbol.st_size);
}

}  // namespace kbench
