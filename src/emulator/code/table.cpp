#include "table.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>

namespace kbench::emulator {

Table::Table(Chip of_chip) : chip(of_chip) {
  for (const auto add_family :
       {add_control, add_scalar, add_integer, add_float, add_compare, add_conversions, add_packed,
        add_lanes, add_matrix, add_memory, add_lds, add_indexing}) {
    add_family(*this);
  }
}

const Table& Table::of(Chip chip) {
  static std::mutex mutex;
  static std::map<Chip, Table> tables;
  const std::lock_guard lock(mutex);
  const auto found = tables.find(chip);
  return (found != tables.end() ? found : tables.emplace(chip, Table(chip)).first)->second;
}

void Table::add(std::string_view names, const Meaning& meaning) {
  while (!names.empty()) {
    const std::string name(names.substr(0, names.find(' ')));
    names.remove_prefix(std::min(names.size(), name.size() + 1));
    if (!name.empty() && !rows_.emplace(name, meaning).second) {
      throw std::logic_error(name + " has two rows");
    }
  }
}

const Meaning* Table::find(std::string_view mnemonic) const {
  const auto found = rows_.find(std::string(mnemonic));
  return found == rows_.end() ? nullptr : &found->second;
}

}  // namespace kbench::emulator
