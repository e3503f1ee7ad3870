#include "print_format.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <optional>
#include <string_view>

namespace kbench::emulator {
namespace printing {

constexpr auto kWidestField = static_cast<std::int64_t>(kLongestMessage);

class Formatter {
 public:
  explicit Formatter(std::span<const std::uint64_t> words) : words_(words) {}

  std::string run() {
    const std::string format = take_string();
    rest_ = format;
    std::string text;
    while (!rest_.empty() && text.size() < kLongestMessage) {
      const std::string_view start = rest_;
      if (!skip('%')) {
        text += take(std::min(rest_.find('%'), rest_.size()));
      } else if (const std::optional<std::string> field = convert()) {
        text += *field;
      } else {
        text += start.substr(0, start.size() - rest_.size());
      }
    }
    return text;
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_any(std::string_view letters) {
    return take(rest_.find_first_not_of(letters));
  }
  bool skip(char letter) { return rest_.starts_with(letter) && !take(1).empty(); }

  std::uint64_t take_word() {
    if (words_.empty()) return 0;
    const std::uint64_t word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }
  std::string take_string() {
    std::string_view text(reinterpret_cast<const char*>(words_.data()), words_.size_bytes());
    text = text.substr(0, text.find('\0'));
    words_ = words_.subspan(std::min(text.size() / 8 + 1, words_.size()));
    return std::string(text);
  }
  // A width or a precision.
  int take_size() {
    std::int64_t size = 0;
    if (skip('*')) {
      size = static_cast<std::int32_t>(take_word());
    } else {
      for (const char digit : take_any("0123456789")) {
        size = std::min(10 * size + (digit - '0'), kWidestField);
      }
    }
    return static_cast<int>(std::clamp(size, -kWidestField, kWidestField));
  }

  // The host's printf sees only a specification that is built here, with arguments to match.
  std::optional<std::string> convert() {
    const std::string flags(take_any("-+ #0"));
    const int width = take_size();
    const int precision = skip('.') ? take_size() : -1;
    const std::string_view length = take_any("hljztL");
    const std::string letter(take(1));
    if (letter == "%") return letter;
    if (letter.empty() || words_.empty()) return std::nullopt;

    const auto print = [&](const std::string& conversion, auto value) {
      const std::string specification = "%" + flags + "*.*" + conversion;
      const auto into = [&](char* buffer, std::size_t size) {
        return std::snprintf(buffer, size, specification.c_str(), width, precision, value);
      };
      std::string field(std::max(into(nullptr, 0), 0), '\0');
      into(field.data(), field.size() + 1);
      return field;
    };
    const auto is_one_of = [&](std::string_view letters) {
      return letters.find(letter) != std::string_view::npos;
    };
    // An integer arrives in 64 bits, of which its type has the lowest.
    const int spare = length.empty() ? 32 : length == "h" ? 48 : length == "hh" ? 56 : 0;
    if (is_one_of("di")) {
      return print("lld", static_cast<long long>(take_word() << spare) >> spare);
    }
    if (is_one_of("ouxX")) {
      return print("ll" + letter, static_cast<unsigned long long>(take_word() << spare) >> spare);
    }
    if (is_one_of("fFeEgGaA")) return print(letter, std::bit_cast<double>(take_word()));
    if (letter == "c") return print(letter, static_cast<int>(take_word() & 0xff));
    if (letter == "p") return print(letter, std::bit_cast<void*>(take_word()));
    if (letter == "s") return print(letter, take_string().c_str());
    if (letter != "n") return std::nullopt;
    take_word();
    return "";
  }

  std::span<const std::uint64_t> words_;
  std::string_view rest_;  // Of the format.
};

}  // namespace printing

std::string format_message(std::span<const std::uint64_t> words) {
  return printing::Formatter(words).run();
}

}  // namespace kbench::emulator
