#pragma once

#include "kbench/results/listing.h"
#include "kbench/task/task.h"

namespace kbench {

TaskListing listing_of(const Task& task);

}  // namespace kbench
