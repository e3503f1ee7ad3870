#include "checks.h"

#include <fmt/format.h>

#include "kbench/compiler/elf_file.h"
#include "log/missing_features.h"
#include "text.h"

namespace kbench::host {
namespace {

// Each also with the suffix f.
constexpr std::string_view kMathImports =
    " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2"
    " expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log"
    " log10 log1p log2 logb lrint lround modf nearbyint nextafter pow remainder rint round"
    " roundeven scalbn sin sincos sinh sqrt tan tanh tgamma trunc ";

// What g++ itself calls.
constexpr std::string_view kSupportImports =
    " memcmp memcpy memmove memset __tls_get_addr __popcountdi2 __powisf2 __powidf2 __divti3"
    " __udivti3 __modti3 __umodti3 __divmodti4 __udivmodti4 __floattisf __floattidf __floatuntisf"
    " __floatuntidf __extendhfsf2 __extendhfdf2 __truncsfhf2 __truncdfhf2 __eqhf2 __nehf2"
    " __extendbfsf2 __truncsfbf2 __truncdfbf2 __trunchfbf2 __floatdibf __floatundibf ";

constexpr std::string_view kHeapImports = " malloc free _Znwm _Znam _ZdlPv _ZdlPvm _ZdaPv _ZdaPvm ";

bool may_import(std::string_view name) {
  return is_listed(name, kSupportImports) || is_listed(name, kMathImports) ||
         (name.ends_with('f') && is_listed(name.substr(0, name.size() - 1), kMathImports));
}

}  // namespace

std::string error_line(const Location& where, std::string_view message) {
  return fmt::format("{}:{}: error: {}\n", where.file.empty() ? kPreludeName : where.file,
                     where.line, message);
}

std::string initializer_errors(const AssemblyListing& listing) {
  std::string errors;
  if (const auto where = listing.static_initializer()) {
    errors += error_line(*where, "a global variable in device code needs a constant initializer");
  }
  for (const std::string& symbol : listing.initialized_shared()) {
    errors += error_line(listing.first_use(symbol),
                         fmt::format("the __shared__ variable '{}' cannot have an initializer",
                                     source_name(symbol)));
  }
  return errors;
}

std::string import_errors(std::string_view library, const AssemblyListing& listing) {
  std::string errors;
  std::string lack;
  Location lack_where;
  const ElfFile elf(library);
  for (const ElfFile::Symbol& symbol : elf.symbols()) {
    if (symbol.st_shndx != SHN_UNDEF || symbol.name.empty() || may_import(symbol.name)) continue;
    const Location where = listing.first_use(symbol.name);
    const std::string name = source_name(std::string(symbol.name));
    if (symbol.name == "kbench_gpu_assembly") {
      lack = "the GPU's inline assembly";
    } else if (symbol.name.starts_with("__tsan_atomic")) {
      lack = "the __atomic builtins in a file that uses volatile";
    } else if (is_listed(symbol.name, kHeapImports) || is_hip_extra(name)) {
      lack = name;
    } else {
      errors += error_line(where, fmt::format("'{}' is not defined in device code", name));
    }
    lack_where = where;
  }
  if (errors.empty() && !lack.empty()) throw_cpu_device_lacks(lack_where, lack);
  return errors;
}

}  // namespace kbench::host
