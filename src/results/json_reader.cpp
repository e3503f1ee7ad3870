#include "field_reader.h"

namespace kbench {

CaseResult decode_case_result(const Json& json) { return FieldReader::read_as<CaseResult>(json); }
Result decode_result(const Json& json) { return FieldReader::read_as<Result>(json); }

Run decode_run(const Json& json) {
  int schema = 0;
  FieldReader{json}.required("schema", schema);
  if (schema != kSchema) {
    throw InputError(fmt::format("these results have schema {}, and this kbench reads schema {}",
                                 schema, kSchema));
  }
  return FieldReader::read_as<Run>(json);
}

}  // namespace kbench
