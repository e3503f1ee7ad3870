#include "proof.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>

#include "kbench/core/files.h"
#include "kbench/process/child_group.h"
#include "kbench/reference/reference.h"

namespace kbench {
namespace {

std::string read_elements(const std::filesystem::path& file, const CaseTensor& tensor, DType type) {
  std::string bytes = read_bytes(file, std::numeric_limits<std::int64_t>::max());
  if (bytes.size() != byte_size(tensor.shape, type)) {
    throw InputError(fmt::format("the module's {} does not have the shape {}", tensor.name,
                                 to_string(tensor.shape)));
  }
  return bytes;
}

double element_of(const void* data, DType type, std::int64_t index) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(data) + index * size_of(type), size_of(type));
  return decode_element(type, bits);
}

// The two sides call the same operators, but a module may take a fused path that its trace lacks.
double proof_rtol(DType type) {
  return is_floating(type) ? std::max(info_of(type).rtol, info_of(DType::fp32).rtol) : 0;
}

void require_same(const TensorView& actual, const std::string& expected, const std::string& what) {
  const std::int64_t count = numel(actual.shape);
  double squares = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const double value = element_of(expected.data(), DType::fp64, i);
    if (std::isfinite(value)) squares += value * value;
  }
  const double rms = std::sqrt(squares / static_cast<double>(count));
  for (std::int64_t i = 0; i < count; ++i) {
    const double ours = element_of(actual.data, actual.dtype, i);
    const double theirs = element_of(expected.data(), DType::fp64, i);
    const double allowed = proof_rtol(actual.dtype) * (std::abs(theirs) + rms);
    if (ours == theirs || (std::isfinite(theirs) && std::abs(ours - theirs) <= allowed)) continue;
    throw InputError(fmt::format("{}{} is {:.7g}, and the module's is {:.7g}", what,
                                 to_string(coordinates(actual.shape, i)), ours, theirs));
  }
}

void prove_case(Reference& reference, const Case& which, const ProofCase& proof,
                const std::filesystem::path& folder) {
  std::vector<std::string> storage(which.inputs.size());
  std::vector<TensorView> inputs;
  for (std::size_t i = 0; i < which.inputs.size(); ++i) {
    const CaseTensor& input = which.inputs[i];
    storage[i] = read_elements(folder / proof.inputs.at(i), input, input.dtype);
    inputs.push_back({storage[i].data(), input.dtype, input.shape});
  }
  const auto owner = reference.call(which, inputs, Widening::none);
  const std::vector<TensorView> outputs = owner->views();
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const CaseTensor& output = which.outputs[i];
    require_same(outputs[i], read_elements(folder / proof.outputs.at(i), output, DType::fp64),
                 fmt::format("in {}, {}", which.name, output.name));
  }
}

std::string prove_here(const Task& task, const std::vector<ProofCase>& proofs,
                       const std::filesystem::path& folder) {
  try {
    Reference reference(task.reference_source, task.reference_path);
    const std::vector<Case> cases = make_cases(task, task.dtypes.front(), 1);
    for (const ProofCase& proof : proofs) {
      const auto which = std::find_if(cases.begin(), cases.end(),
                                      [&](const Case& one) { return one.name == proof.name; });
      if (which == cases.end()) return "the task has no case " + proof.name;
      prove_case(reference, *which, proof, folder);
    }
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

}  // namespace

std::string find_disagreement(const Task& task, const std::vector<ProofCase>& proofs,
                              const std::filesystem::path& folder) {
  // LibTorch starts threads, after which this process could fork no more workers.
  ChildGroup prover([&](int socket) {
    dup2(socket, STDOUT_FILENO);  // Not to the JSON, whatever the reference prints.
    std::string verdict = prove_here(task, proofs, folder);
    std::replace(verdict.begin(), verdict.end(), '\n', ' ');
    dprintf(STDOUT_FILENO, "%s\n", verdict.c_str());
  });
  return prover.await_line().value_or("it crashed");
}

}  // namespace kbench
