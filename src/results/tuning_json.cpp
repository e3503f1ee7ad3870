#include "field_reader.h"
#include "kbench/results/field_writer.h"
#include "kbench/results/tuning.h"

namespace kbench {

Json encode(const TuneTrial& trial) { return json_of(trial); }
TuneTrial decode_trial(const Json& json) { return FieldReader::read_as<TuneTrial>(json); }

std::string tuning_json(const Tuning& tuning) {
  Json document = encode(tuning.run);
  document["tuning"] = json_of(tuning);
  if (tuning.saved_in.empty()) document["tuning"]["saved_in"] = nullptr;
  return to_text(document, 2);
}

}  // namespace kbench
