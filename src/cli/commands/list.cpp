#include "commands.h"
#include "kbench/report/listing.h"

namespace kbench {

Outcome list_command(Options& options) {
  Console console(options.json);
  const std::vector<TaskListing> listings = list_tasks(options.paths);
  if (options.json != "-") {
    const bool in_detail = listings.size() == 1 && listings[0].error.empty();
    console.print(in_detail ? format_task_details(listings[0], console.style())
                            : format_task_table(listings, console.style()));
  }
  Outcome outcome = Outcome::success;
  for (const TaskListing& listing : listings) {
    if (listing.error.empty()) continue;
    print_error(listing.error);
    outcome = Outcome::not_judged;
  }
  console.write_json(listing_json(listings));
  return outcome;
}

}  // namespace kbench
