#include "identifiers.h"

#include <algorithm>
#include <array>

#include "kbench/core/ascii.h"

namespace kbench {
namespace {

constexpr std::string_view kReservedWords =
    // C++
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await"
    " co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum explicit export extern float for"
    " friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or"
    " or_eq private protected public register reinterpret_cast requires return short signed sizeof"
    " static static_assert static_cast struct switch template this thread_local throw try typedef"
    " typeid typename typeof union unsigned using virtual void volatile while xor xor_eq"
    // Built-ins and macros
    " blockDim blockIdx gridDim threadIdx warpSize errno linux unix CHAR_BIT EOF INFINITY NAN "
    "NULL ";

// Types such as int64_t and wchar_t, and the headers' families of macros.
constexpr std::array kReservedStarts{"DBL_", "FLT_", "HIP_", "HUGE_", "KBENCH_", "M_", "hip"};
constexpr std::array kReservedEnds{"8_t",    "16_t",   "32_t", "64_t",
                                   "char_t", "size_t", "_MAX", "_MIN"};

bool is_reserved(const std::string& name) {
  return kReservedWords.find(" " + name + " ") != std::string_view::npos ||
         std::any_of(kReservedStarts.begin(), kReservedStarts.end(),
                     [&name](const char* start) { return name.starts_with(start); }) ||
         std::any_of(kReservedEnds.begin(), kReservedEnds.end(),
                     [&name](const char* end) { return name.ends_with(end); });
}

}  // namespace

std::string Identifiers::claim(std::string wanted) {
  std::replace_if(
      wanted.begin(), wanted.end(), [](char c) { return !ascii::is_word(c); }, '_');
  if (!ascii::is_identifier(wanted) || wanted.starts_with('_')) wanted.insert(0, "k");
  if (is_reserved(wanted)) wanted += '_';
  std::string name = wanted;
  for (int number = 2; !claimed_.insert(name).second; ++number) {
    name = wanted + std::to_string(number);
  }
  return name;
}

}  // namespace kbench
