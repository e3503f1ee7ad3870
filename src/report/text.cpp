#include "text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <sstream>

namespace kbench {
namespace {

namespace utf = boost::locale::utf;

// False for what is malformed, what a terminal would act on, and what XML bans.
bool is_printable(utf::code_point code) {
  const bool control = code < ' ' || (code >= 0x7F && code < 0xA0);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return utf::is_valid_codepoint(code) && !control && !reorders && code != 0xFFFE && code != 0xFFFF;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const char *next = text.data(), *end = next + text.size(); next != end;) {
    const char* first = next;
    if (is_printable(utf::utf_traits<char>::decode(next, end))) {
      shown.append(first, next);
    } else {
      shown += *first == '\t' ? "  " : fmt::format("\\x{:02x}", static_cast<unsigned char>(*first));
      next = first + 1;
    }
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return lines + printable(text);
}

namespace report {

std::string paint(std::string_view text, Ink ink, TextStyle style) {
  if (!style.colour || ink == Ink::plain || text.empty()) return printable(text);
  constexpr std::array kCodes{0, 1, 2, 32, 33, 31};  // In the order of Ink.
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<std::size_t>(ink)], printable(text));
}

std::size_t display_width(std::string_view text) {
  return std::count_if(text.begin(), text.end(), utf::utf_traits<char>::is_lead);
}

std::string labelled(std::string_view label, std::string_view text, TextStyle style, Ink ink) {
  std::string lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line); label = "") {
    if (line.empty()) continue;
    lines += fmt::format("  {}  {}\n", paint(fmt::format("{:<12}", label), Ink::dim, style),
                         paint(line, ink, style));
  }
  return lines;
}

std::string status_label(Status status) {
  std::string label(to_string(status));
  std::replace(label.begin(), label.end(), '_', ' ');
  label[0] = static_cast<char>(std::toupper(label[0]));
  return label;
}

Ink status_ink(Status status) {
  if (status == Status::passed) return Ink::green;
  if (status == Status::partial || status == Status::skipped || status == Status::unsupported ||
      status == Status::compiled) {
    return Ink::yellow;
  }
  return status == Status::not_run ? Ink::dim : Ink::red;
}

std::string format_time(double milliseconds) {
  const auto in_unit = [](double value, std::string_view unit) {
    const int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
    return fmt::format("{:.{}f} {}", value, decimals, unit);
  };
  if (milliseconds < 0.9995) return in_unit(milliseconds * 1000, "us");
  if (milliseconds < 999.5) return in_unit(milliseconds, "ms");
  return in_unit(milliseconds / 1000, "s");
}

std::string format_share(double share) {
  const double shown = share > 0 && share < 1 ? std::clamp(share, 0.001, 0.999) : share;
  return fmt::format("{:.1f}%", 100 * shown);
}

std::string format_ratio(double ratio) {
  return ratio < 0.1 ? fmt::format("{:.2g}x", ratio) : fmt::format("{:.2f}x", ratio);
}

}  // namespace report
}  // namespace kbench
