#include "commands.h"
#include "kbench/report/listing.h"
#include "kbench/session/job_files.h"

namespace kbench {

Outcome list_command(Options& options) {
  Console console(options.json);
  FileClaims claims = claim_inputs(options, {});
  std::vector<TaskListing> listings;
  for (const TaskEntry& entry : tasks_to_list(options.paths)) {
    claim_task(claims, entry);
    listings.push_back(listing_of(entry));
  }
  claims.writes(options.json, "--json");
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
