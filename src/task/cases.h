#pragma once

#include <cstdint>
#include <vector>

#include "schema.h"

namespace kbench {

// What a config leaves to the run.
struct CaseTypes {
  DType dtype;
  DType fp8 = DType::fp8_e4m3;
};

// Dims in `drawn` replace the case's own. Throws InputError, naming the case.
Case evaluate_case(const TaskSchema& schema, const CaseSpec& spec, CaseTypes types,
                   const Dims& drawn = {});

// The listed cases, then the smoke ones.
std::vector<Case> written_cases(const TaskSchema& schema, CaseTypes types);

std::vector<Case> hidden_cases(const TaskSchema& schema, CaseTypes types, std::uint64_t seed);

}  // namespace kbench
