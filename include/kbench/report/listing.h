#pragma once

#include <string>
#include <vector>

#include "kbench/report/terminal.h"
#include "kbench/results/listing.h"

// What `list` shows.
namespace kbench {

// "[B, D]"
std::string symbolic_shape(const ListedTensor& tensor);

// One row for each task that could be read.
std::string format_task_table(const std::vector<TaskListing>& tasks, TextStyle style);
// The description, tensors, cases, ranges and tolerance.
std::string format_task_details(const TaskListing& task, TextStyle style);

}  // namespace kbench
