#include "tune_journal.h"

#include <nlohmann/json.hpp>

#include "kbench/core/files.h"

namespace kbench {

TuneJournal::TuneJournal(std::filesystem::path path, const std::string& search)
    : path_(std::move(path)) {
  const std::string heading = "kbench tune 1 " + search;
  std::string kept = heading + '\n';
  std::ifstream old(path_);
  std::string line;
  const bool same_search = std::getline(old, line) && line == heading;
  while (same_search && std::getline(old, line)) {
    try {
      const Json record = Json::parse(line);
      seconds_ = record.at("seconds").get<double>();
      earlier_.push_back(decode_trial(record));
      kept += line + '\n';
    } catch (const std::exception&) {
      continue;  // A kill cut it short, and its trial runs again.
    }
  }
  write_atomically(path_, kept);
  stream_.open(path_, std::ios::app);
}

void TuneJournal::add(const TuneTrial& trial, double seconds_spent) {
  Json record = encode(trial);
  record["seconds"] = seconds_spent;
  // A failure here costs only the resuming, so it does not end the search.
  stream_ << to_text(record, -1) << std::flush;
}

void TuneJournal::remove() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace kbench
