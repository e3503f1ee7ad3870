#pragma once

#include <string>
#include <vector>

// Guards the files that `report` reads against those that it writes.
namespace kbench {

struct Destination {
  std::string flag;
  std::string path;  // Empty if it was not asked for.
};

// Overlapping shell patterns must not count a run twice.
std::vector<std::string> distinct_runs(const std::vector<std::string>& runs);

// Throws InputError for a file that is a folder, a run or another of the files, and for an arena
// folder that holds anything.
void check_destinations(const std::vector<std::string>& runs, const std::vector<Destination>& files,
                        const std::string& arena);

}  // namespace kbench
