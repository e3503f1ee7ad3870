#pragma once

#include <string>
#include <vector>

#include "text.h"

namespace kbench::report {

enum class Align { left, right };

struct Column {
  std::string title;
  Align align = Align::left;
};

struct Cell {
  std::string text;
  Ink ink = Ink::plain;
};

using Row = std::vector<Cell>;

struct Table {
  std::vector<Column> columns;
  std::vector<Row> rows;
};

// Aligned and indented, with "-" for an empty cell. A column of empty cells is left out.
std::string format_table(const Table& table, TextStyle style);

}  // namespace kbench::report
