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

// A tensor of the source's, in memory of its own.
class SourceTensor {
 public:
  SourceTensor(const std::filesystem::path& file, const CaseTensor& tensor, DType type,
               const Shape& strides)
      : bytes_(read_bytes(file, std::numeric_limits<std::int64_t>::max())),
        view_{nullptr, type, tensor.shape, strides} {
    if (bytes_.size() == span_bytes(tensor.shape, strides, type)) return;
    throw InputError(fmt::format("the source's {} does not have the shape {}", tensor.name,
                                 to_string(tensor.shape)));
  }

  TensorView view() {
    view_.data = bytes_.data();
    return view_;
  }

 private:
  std::string bytes_;
  TensorView view_;
};

double element_of(const TensorView& tensor, std::int64_t index) {
  const std::size_t size = size_of(tensor.dtype);
  std::uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(tensor.data) + index * size, size);
  return decode_element(tensor.dtype, bits);
}

// The two sides call the same operators, but a module may take a fused path that its trace lacks.
double proof_rtol(DType type) {
  return is_floating(type) ? std::max(info_of(type).rtol, info_of(DType::fp32).rtol) : 0;
}

// Both are contiguous.
void require_same(const TensorView& actual, const TensorView& expected, const std::string& what) {
  if (actual.dtype == expected.dtype && have_same_bits(actual, expected)) return;
  const std::int64_t count = numel(actual.shape);
  double squares = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const double value = element_of(expected, i);
    if (std::isfinite(value)) squares += value * value;
  }
  const double rms = std::sqrt(squares / static_cast<double>(count));
  const double rtol = proof_rtol(actual.dtype);
  for (std::int64_t i = 0; i < count; ++i) {
    const double ours = element_of(actual, i);
    const double theirs = element_of(expected, i);
    const double allowed = rtol * (std::abs(theirs) + rms);
    if (ours == theirs || (std::isfinite(theirs) && std::abs(ours - theirs) <= allowed)) continue;
    throw InputError(fmt::format("{}{} is {:.7g}, and the source's is {:.7g}", what,
                                 to_string(coordinates(actual.shape, i)), ours, theirs));
  }
}

// What it leaves as drawn is the source's already.
void prove_prepare(Reference& reference, const Case& which, const std::vector<TensorView>& inputs,
                   std::uint64_t seed) {
  std::vector<HeldTensor> drawn(inputs.size());
  std::ranges::transform(inputs, drawn.begin(), contiguous_copy);
  const std::vector<HeldTensor> made = reference.prepare(which, drawn, seed);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    require_same(made[i].view, contiguous_copy(inputs[i]).view,
                 fmt::format("in {}, the input {}", which.name, which.inputs[i].name));
  }
}

void prove_case(Reference& reference, const Case& which, const ProofCase& proof,
                const std::filesystem::path& folder) {
  std::vector<SourceTensor> storage;
  for (std::size_t i = 0; i < which.inputs.size(); ++i) {
    const CaseTensor& input = which.inputs[i];
    storage.emplace_back(folder / proof.inputs.at(i), input, input.dtype, input.strides);
  }
  std::vector<TensorView> inputs(storage.size());
  std::ranges::transform(storage, inputs.begin(), &SourceTensor::view);
  if (which.prepare) prove_prepare(reference, which, inputs, proof.seed);
  const auto owner = reference.call(which, inputs, Widening::none);
  const std::vector<TensorView> outputs = owner->views();
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const CaseTensor& output = which.outputs[i];
    SourceTensor expected(folder / proof.outputs.at(i), output, DType::fp64, {});
    require_same(outputs[i], expected.view(), fmt::format("in {}, {}", which.name, output.name));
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
