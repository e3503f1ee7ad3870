#pragma once

#include <cstddef>

// Bounds on what users' files may hold, well above real use. docs/reference/limits.md lists them.
namespace kbench::limits {

inline constexpr std::size_t kConfigBytes = std::size_t{1} << 20;
inline constexpr std::size_t kSourceBytes = std::size_t{4} << 20;  // A kernel, header or reference.
inline constexpr std::size_t kSourceBytesWithIncludes = std::size_t{16} << 20;
inline constexpr std::size_t kSourceTokensWithIncludes = 2'000'000;  // A line's end is one.
inline constexpr int kIncludeDepth = 32;
inline constexpr int kYamlDepth = 32;
inline constexpr std::size_t kYamlNodes = 200'000;  // With aliases expanded.
inline constexpr int kExpressionDepth = 64;
inline constexpr std::size_t kExpressionTokens = 4096;
inline constexpr std::size_t kDims = 256;  // Of one case.
inline constexpr std::size_t kRank = 16;
inline constexpr std::size_t kTensors = 2048;  // Of one task.
inline constexpr std::size_t kCases = 1000;    // Listed and smoke, of one task.
inline constexpr std::size_t kTensorsTimesCases = 100'000;
inline constexpr std::size_t kSmokeCasesWithInit = 64;  // Each is tried at every listed size.
inline constexpr std::size_t kSharedTextTimesCases = 10'000'000;  // Each case evaluates it again.
inline constexpr std::size_t kPragmaTokens = 16'384;
inline constexpr std::size_t kPragmas = 4096;
inline constexpr std::size_t kLaunches = 1000;
inline constexpr std::size_t kHostRequests = 200'000;  // Of one call of a candidate's host code.
inline constexpr std::size_t kHostBytes = std::size_t{256}
                                          << 20;  // Uploads and arguments of a case.
inline constexpr std::size_t kHostBuilds = 256;
inline constexpr std::size_t kWritableGlobalBytes = 256;
inline constexpr std::size_t kReferenceTokens = 500'000;
inline constexpr int kReferenceChainTokens = 1024;
inline constexpr int kReferenceBranches = 256;  // Nested in each other.
inline constexpr int kReferenceCallDepth = 64;
inline constexpr std::size_t kGlobBytes = 4096;
inline constexpr std::size_t kGlobAlternatives = 4096;

}  // namespace kbench::limits
