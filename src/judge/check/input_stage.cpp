#include "input_stage.h"

namespace kbench {

HeldTensor draw_apart(TensorOps& ops, const CaseTensor& input, const Draw& draw) {
  const bool is_tiny = is_tiny_float(input.dtype);
  const CaseTensor drawn{.dtype = is_tiny ? DType::bf16 : input.dtype,
                         .shape = shape_of_values(input.dtype, input.shape)};
  HeldTensor values = unwritten_tensor(drawn.dtype, drawn.shape);
  const Guarded buffer{static_cast<unsigned char*>(values.view.data),
                       static_cast<std::int64_t>(span_bytes(drawn))};
  ops.draw(buffer, drawn, draw.init, draw.seed, draw.low_bits);
  if (is_tiny) return encode_tiny_floats(values.view, input.dtype, input.shape);
  return values;
}

std::vector<HeldTensor> draw_and_prepare(JudgeContext& context, const Problem& problem,
                                         std::span<const Draw> draws, std::uint64_t seed) {
  std::vector<HeldTensor> inputs;
  for (std::size_t i = 0; i < draws.size(); ++i)
    inputs.push_back(draw_apart(context.ops, problem.which.inputs[i], draws[i]));
  context.turn_to(Actor::reference);
  allow_tf32(false);
  inputs = problem.reference.prepare(problem.which, inputs, seed);
  context.device.synchronize();  // So that a fault of its operators is the task's.
  context.turn_to(Actor::judge);
  return inputs;
}

}  // namespace kbench
