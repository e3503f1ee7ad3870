#include <iconv.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cerrno>
#include <memory>
#include <span>

#include "kbench/core/error.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

using namespace std::string_view_literals;

// Without a byte-order mark, the zero bytes of a first character in ASCII tell, as in YAML.
std::string encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return "UTF-8";
  return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& file) {
  std::string text;
  const auto refusal = [&](const char* cause) {
    return InputError({file, static_cast<int>(std::count(text.begin(), text.end(), '\n')) + 1},
                      cause);
  };
  auto append = [&, previous = U'\0'](char32_t c) mutable {
    if (c == 0) throw refusal("this is not text: it holds a zero byte");
    // Joining files leaves a byte-order mark at the start of a later line.
    const bool is_mark = c == U'\uFEFF' && (text.empty() || text.back() == '\n');
    if (!is_mark && !(c == '\n' && previous == '\r')) {
      boost::locale::utf::utf_traits<char>::encode(c == '\r' ? U'\n' : c, std::back_inserter(text));
    }
    previous = c;
  };

  const std::string encoding = encoding_of(bytes);
  iconv_t converter = iconv_open("UTF-32LE", encoding.c_str());
  if (converter == reinterpret_cast<iconv_t>(-1)) throw_system_error("convert " + encoding);
  const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, iconv_close);
  char* next = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    std::array<char32_t, 16384> chunk;
    char* out = reinterpret_cast<char*>(chunk.data());
    std::size_t room = sizeof chunk;
    const int error = iconv(converter, &next, &left, &out, &room) == 0 ? 0 : errno;
    for (const char32_t c : std::span(chunk).first(chunk.size() - room / sizeof(char32_t)))
      append(c);
    if (error == 0 || error == E2BIG) continue;
    if (encoding != "UTF-8") {
      throw refusal(error == EINVAL ? "the file ends in the middle of a character"
                                    : "this is not text: it is not valid Unicode");
    }
    append(static_cast<unsigned char>(*next++));  // A byte that is not UTF-8 is Latin-1.
    --left;
  }
  if (!text.empty() && text.back() != '\n') text += '\n';
  return text;
}

}  // namespace kbench
