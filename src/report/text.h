#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "kbench/report/terminal.h"

// The pieces that every text for a person is made of.
namespace kbench::report {

enum class Ink { plain, bold, dim, green, yellow, red };

// One line of anyone's text, made printable, and coloured if the style allows.
std::string paint(std::string_view text, Ink ink, TextStyle style);
// The columns that printable text takes.
std::size_t display_width(std::string_view text);

// "  Label         text", with the text's later lines aligned under its first.
std::string labelled(std::string_view label, std::string_view text, TextStyle style,
                     Ink ink = Ink::plain);

// "Compile error"
std::string status_label(Status status);
Ink status_ink(Status status);

// "40.2 us"
std::string format_time(double milliseconds);
// "62.5%". Rounding never claims all or none.
std::string format_share(double share);
// "1.52x"
std::string format_ratio(double ratio);

}  // namespace kbench::report
