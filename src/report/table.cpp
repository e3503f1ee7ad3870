#include "table.h"

#include <algorithm>

namespace kbench::report {

std::string format_table(const Table& table, TextStyle style) {
  const std::vector<Column>& columns = table.columns;
  const std::vector<Row>& rows = table.rows;
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const auto is_empty = [c](const Row& row) { return row[c].text.empty(); };
    if (std::all_of(rows.begin(), rows.end(), is_empty)) continue;

    std::vector<Cell> cells{{columns[c].title, Ink::dim}};
    for (const Row& row : rows) cells.push_back(is_empty(row) ? Cell{"-", Ink::dim} : row[c]);
    std::size_t width = 0;
    for (const Cell& cell : cells) width = std::max(width, display_width(printable(cell.text)));

    for (std::size_t r = 0; r < cells.size(); ++r) {
      const std::string padding(width - display_width(printable(cells[r].text)), ' ');
      const std::string text = paint(cells[r].text, cells[r].ink, style);
      lines[r] += "  " + (columns[c].align == Align::left ? text + padding : padding + text);
    }
  }
  std::string text;
  for (const std::string& line : lines) {
    if (!line.empty()) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace kbench::report
