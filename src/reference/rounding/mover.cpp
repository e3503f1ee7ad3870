#include "mover.h"

#include <ATen/Context.h>
#include <ATen/MemoryOverlap.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/where.h>

#include <cmath>

#include "torch_runtime.h"

namespace kbench {
namespace {

// How many roundings a value is moved by. docs/internals/method.md gives the reasons.
constexpr double kRoundingsIn16Bits = 3;
constexpr double kRoundings = 16;
constexpr double kSharedRoundings = 6;
constexpr double kTermsPerRounding = 128;
constexpr double kMostRoundings = 8192;
// A value that ends in this many zero bits is taken to be exact, as a small whole number is.
constexpr std::int64_t kExactBits = 0x3ff;

bool can_be_moved(const at::Tensor& values) {
  return values.defined() && has_arithmetic_floats(values) && values.layout() == at::kStrided &&
         values.numel() > 0 && values.device() == torch_device() &&
         at::has_internal_overlap(values) != at::MemOverlap::Yes;
}

}  // namespace

Mover::Mover(const Jitter& jitter, std::uint64_t seed)
    : jitter_(jitter),
      random_(seed),
      generator_(at::globalContext().defaultGenerator(torch_device()).clone()) {
  generator_.set_current_seed(seed);
}

void Mover::move_input(const at::Tensor& values, std::size_t input) {
  const auto* rounding = std::get_if<RoundingJitter>(&jitter_);
  if (rounding == nullptr || rounding->moves_input.at(input)) {
    move_result(values, OperatorError::relative, 0);
  }
}

void Mover::move_result(const at::Tensor& values, OperatorError error, double terms) {
  if (error == OperatorError::none || widens_casts() || !can_be_moved(values)) return;
  if (const auto* share = std::get_if<ShareJitter>(&jitter_)) {
    return move_by_share(values, *share, error);
  }
  move_by_roundings(values, terms);
}

// Each element by up to the share `each`, and all in one direction by up to `together`, as by the
// error of a mean that they share. None outgrows the largest, which may be the end of a range.
at::Tensor Mover::moved(const at::Tensor& values, double each, double together) {
  const at::Tensor sizes = values.abs();
  const at::Tensor largest = sizes.max();
  at::Tensor result = at::empty_like(values).uniform_(-each, each, generator_).mul_(values);
  result.add_(sizes, together * std::uniform_real_distribution<double>(-1, 1)(random_));
  result.add_(values).clamp_(largest.neg(), largest);
  return result;
}

void Mover::move_by_share(const at::Tensor& values, const ShareJitter& jitter,
                          OperatorError error) {
  at::Tensor result = moved(values, jitter.share, 0).add_(values.sign(), jitter.least);
  if (error == OperatorError::absolute) {
    // Towards a half, so that a probability stays one.
    at::Tensor step = at::empty_like(values).uniform_(0, jitter.share, generator_);
    result.sub_(step.mul_(values.sub(0.5).sign_()));
  }
  at::Tensor target = values;
  at::where_out(target, result.isfinite(), result, values);
}

void Mover::move_by_roundings(const at::Tensor& values, double terms) {
  const DType type = from_scalar_type(values.scalar_type()).value();
  const double unit = std::ldexp(0.5, -info_of(type).fraction_bits);
  at::Tensor target = values;
  if (size_of(type) < sizeof(float)) {  // Its sums are taken in fp32, so their length is free.
    const at::Tensor result = moved(values, kRoundingsIn16Bits * unit, 0);
    at::where_out(target, result.isfinite(), result, values);
    return;
  }
  // A running sum wanders, and once it is large it loses its smallest terms whole.
  const double roundings =
      std::min(kRoundings + std::sqrt(terms) + terms / kTermsPerRounding, kMostRoundings);
  const at::Tensor result = moved(values, roundings * unit, kSharedRoundings * unit);
  const at::Tensor bits = values.view(type == DType::fp64 ? at::kLong : at::kInt);
  const at::Tensor is_inexact = bits.bitwise_and(kExactBits).ne(0);
  at::where_out(target, result.isfinite().logical_and_(is_inexact), result, values);
}

}  // namespace kbench
