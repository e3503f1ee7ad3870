#include "fingerprint.h"

#include <sys/stat.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "kbench/core/error.h"
#include "kbench/core/files.h"
#include "kbench/core/hash.h"
#include "text.h"

// hipRTC 7 writes no list of what it read, and no list would have the headers that were looked for
// in vain. Scanning each header in full would take as long as compiling, so this reads only what
// may be a directive, and errs on the side of too many names.
namespace kbench {
namespace {

constexpr std::size_t kMostHeaderBytes = std::size_t{64} << 20;

// From the `#` at the front of `text` to the end of its last continuation.
std::string_view take_directive(std::string_view& text) {
  const char* const start = text.data();
  for (std::string_view line = take_line(text); line.ends_with('\\') || line.ends_with("\\\r");) {
    line = take_line(text);
  }
  return {start, text.data()};
}

class HeaderWalk {
 public:
  explicit HeaderWalk(const std::vector<std::string>& search_path) : search_path_(search_path) {}

  std::string run(std::string_view source) {
    follow_directives(source, "");
    std::string record;
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const std::filesystem::path& path = waiting_.front();
      record += path.string() + '\n';
      try {
        const std::string bytes = read_bytes(path, kMostHeaderBytes);
        record += sha256(bytes);
        follow_directives(bytes, path.parent_path());
      } catch (const InputError& error) {
        record += error.what();  // The compiler says so too, if it needs that file.
      }
    }
    return sha256(record + aliases_);
  }

 private:
  void follow_directives(std::string_view text, const std::string& folder) {
    for (std::size_t at = 0; (at = text.find('#')) != std::string_view::npos;) {
      text.remove_prefix(at);
      const std::string_view directive = take_directive(text);
      // A macro may name a header. This takes in #include_next and __has_include.
      if (contains(directive, "include") ||
          (contains(directive, "define") && contains(directive, ".h"))) {
        follow_operands(directive, folder);
      }
    }
  }

  void follow_operands(std::string_view directive, const std::string& folder) {
    for (std::size_t open = directive.find_first_of("<\""); open != std::string_view::npos;
         open = directive.find_first_of("<\"", open + 1)) {
      const std::size_t close = directive.find_first_of("<>\"\n", open + 1);
      if (close == std::string_view::npos) return;
      const std::string name(directive.substr(open + 1, close - open - 1));
      if (directive[open] == '"' && !folder.empty()) add(std::filesystem::path(folder) / name);
      if (!names_.insert(name).second) continue;
      for (const std::filesystem::path root : search_path_) add(root / name);
    }
  }

  void add(const std::string& path) {
    struct stat status {};
    if (!paths_.insert(path).second || stat(path.c_str(), &status) != 0) return;
    if (!S_ISREG(status.st_mode)) return;
    if (files_.emplace(status.st_dev, status.st_ino).second) {
      waiting_.emplace_back(path);
    } else {
      aliases_ += path + '\n';
    }
  }

  const std::vector<std::string>& search_path_;
  std::set<std::string> names_, paths_;
  std::set<std::pair<dev_t, ino_t>> files_;
  std::deque<std::filesystem::path> waiting_;
  std::string aliases_;  // Other paths of the files that are read.
};

}  // namespace

std::string fingerprint_of_headers(std::string_view source,
                                   const std::vector<std::string>& search_path) {
  return HeaderWalk(search_path).run(source);
}

}  // namespace kbench
