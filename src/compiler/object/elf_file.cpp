#include "elf_file.h"

#include <elf.h>

#include <algorithm>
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
  const auto found =
      std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

ElfFile::ElfFile(std::string_view bytes) {
  const auto file = elf_record<Elf64_Ehdr>(bytes, 0);
  if (!bytes.starts_with(ELFMAG) || file.e_ident[EI_CLASS] != ELFCLASS64) throw_damaged_elf();
  const std::string_view headers =
      elf_slice(bytes, file.e_shoff, file.e_shnum * sizeof(Elf64_Shdr));
  const auto names = elf_record<Elf64_Shdr>(headers, file.e_shstrndx * sizeof(Elf64_Shdr));
  for (std::size_t at = 0; at < headers.size(); at += sizeof(Elf64_Shdr)) {
    const auto header = elf_record<Elf64_Shdr>(headers, at);
    sections_.push_back(
        {elf_string(elf_slice(bytes, names.sh_offset, names.sh_size), header.sh_name),
         header.sh_type, header.sh_flags, header.sh_addr, header.sh_size, header.sh_link,
         header.sh_type == SHT_NOBITS ? std::string_view()
                                      : elf_slice(bytes, header.sh_offset, header.sh_size)});
  }
  read_symbols();
}

void ElfFile::read_symbols() {
  const Section* table = find_section(".symtab");
  if (table == nullptr) table = find_section(".dynsym");
  if (table == nullptr) return;
  if (table->link >= sections_.size()) throw_damaged_elf();
  for (std::size_t at = 0; at < table->bytes.size(); at += sizeof(Elf64_Sym)) {
    const auto entry = elf_record<Elf64_Sym>(table->bytes, at);
    const bool in_section = entry.st_shndx != SHN_UNDEF && entry.st_shndx < sections_.size();
    symbols_.push_back({elf_string(sections_[table->link].bytes, entry.st_name),
                        static_cast<unsigned>(ELF64_ST_TYPE(entry.st_info)),
                        static_cast<unsigned>(ELF64_ST_BIND(entry.st_info)), entry.st_value,
                        entry.st_size, in_section ? &sections_[entry.st_shndx] : nullptr,
                        at != 0 && entry.st_shndx == SHN_UNDEF});
  }
}

std::vector<ElfFile::Note> ElfFile::notes() const {
  const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
  std::vector<Note> notes;
  for (const Section& section : sections_) {
    if (section.type != SHT_NOTE) continue;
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

const ElfFile::Section* ElfFile::find_section(std::string_view name) const {
  return find_named(sections_, name);
}

const ElfFile::Symbol* ElfFile::find_symbol(std::string_view name) const {
  return find_named(symbols_, name);
}

std::string_view ElfFile::bytes_of(const Symbol& symbol) {
  if (symbol.section == nullptr || symbol.section->type == SHT_NOBITS) return {};
  return elf_slice(symbol.section->bytes, symbol.value - symbol.section->address, symbol.size);
}

}  // namespace kbench
