#include "kbench/core/disk_room.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>

#include "kbench/core/error.h"
#include "kbench/core/file_descriptor.h"
#include "kbench/core/tensor.h"

namespace kbench {

void require_file_size(std::size_t bytes) {
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || bytes <= limit.rlim_cur) return;
  throw MachineError(fmt::format("a file of {} is needed, and `ulimit -f` allows {}",
                                 format_bytes(bytes), format_bytes(limit.rlim_cur)));
}

void require_temporary_room(std::size_t bytes) {
  require_file_size(bytes);
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) throw MachineError("cannot use the temporary folder (TMPDIR): " + error.message());
  const std::string action =
      fmt::format("write {} in the temporary folder {}", format_bytes(bytes), folder.string());
  std::string path = folder / "kbench-room-XXXXXX";
  const FileDescriptor file(mkostemp(path.data(), O_CLOEXEC));
  if (!file.is_open()) throw_system_error(action);
  unlink(path.c_str());
  errno = posix_fallocate(file.get(), 0, static_cast<off_t>(bytes));
  if (errno != 0 && errno != EOPNOTSUPP && errno != EINTR) throw_system_error(action);
}

bool tells_of_failed_write(std::string_view log) {
  std::istringstream lines{std::string(log)};
  for (std::string line; std::getline(lines, line);) {
    const auto has = [&line](std::string_view text) { return line.find(text) != line.npos; };
    // A diagnostic, or the line of source that it quotes.
    if (has(": error: ") || has(": warning: ") || has(": note: ") || line.starts_with(' '))
      continue;
    for (const int code : {ENOSPC, EDQUOT, EFBIG, EROFS}) {
      if (has(std::strerror(code))) return true;
    }
  }
  return false;
}

}  // namespace kbench
