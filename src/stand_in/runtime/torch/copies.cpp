// What moves or sets elements. Where PyTorch would use a memcpy or a memset, so does this.
#include "dispatch.h"

namespace kbench::stand_in {
namespace {

void fill_dense(const Tensor& to, unsigned char byte) {
  ask_as_torch({{"request", "fill"},
                {"to", TensorState::of(to).address()},
                {"bytes", to.nbytes()},
                {"value", byte}});
}

bool is_laid_out_alike(const Tensor& to, const Tensor& from) {
  if (to.scalar_type() != from.scalar_type() || to.sizes() != from.sizes()) return false;
  if (to.is_contiguous() && from.is_contiguous()) return true;
  return to.strides() == from.strides() && to.is_non_overlapping_and_dense();
}

void upload_tensor(const Tensor& to, const Tensor& from) {
  if (!to.is_non_overlapping_and_dense()) {
    to.copy_(from.cuda());
    return;
  }
  const Tensor staged =
      is_laid_out_alike(to, from) ? from : at::empty_like(to, c10::kCPU).copy_(from);
  const std::string_view bytes(static_cast<const char*>(staged.data_ptr()), staged.nbytes());
  // So torch::zeros(...).cuda() may be of any size.
  if (bytes.find_first_not_of(bytes.front()) == bytes.npos) return fill_dense(to, bytes.front());
  upload_bytes(TensorState::of(to).address(), bytes);
}

}  // namespace
}  // namespace kbench::stand_in

namespace at::inline kbench_stand_in {

Tensor& Tensor::copy_(const Tensor& source, bool /*non_blocking*/) const {
  using namespace kbench::stand_in;
  const State& to = State::of(*this);
  const State& from = State::of(source);
  if (numel() == 0 || is_same(source)) return const_cast<Tensor&>(*this);
  if (to.on_host && !from.on_host) {
    report_unsupported("a copy to the CPU, which reads the device's data");
  } else if (to.on_host) {
    copy_on_host(*this, source);
  } else if (from.on_host) {
    source.dim() == 0 ? void(fill_(source.item())) : upload_tensor(*this, source);
  } else if (is_laid_out_alike(*this, source)) {
    ask_as_torch(
        {{"request", "copy"}, {"to", to.address()}, {"from", from.address()}, {"bytes", nbytes()}});
  } else {
    dispatch("copy_", "", {*this, source});
  }
  return const_cast<Tensor&>(*this);
}

Tensor& Tensor::fill_(const Scalar& value) const {
  using namespace kbench::stand_in;
  const bool is_zero = value.toDouble() == 0 && !std::signbit(value.toDouble());
  if (State::of(*this).on_host) {
    const Tensor one = new_empty({});
    write_element(scalar_type(), State::of(one).address(), value);
    copy_on_host(*this, one);
  } else if (!is_zero || !is_non_overlapping_and_dense()) {
    dispatch("fill_", "Scalar", {*this, value});
  } else if (numel() > 0) {
    fill_dense(*this, 0);
  }
  return const_cast<Tensor&>(*this);
}

Tensor Tensor::clone(Format format) const { return to(options(), false, true, format); }

Tensor Tensor::contiguous(MemoryFormat format) const {
  if (is_contiguous(format)) return *this;
  if (is_cpu()) return clone(format);
  return kbench::stand_in::dispatch("contiguous", "", {*this, format});
}

Tensor Tensor::to(TensorOptions options, bool /*non_blocking*/, bool copy, Format format) const {
  options = this->options().merge_in(options);
  if (!format) format = options.memory_format_opt();
  const bool stays = options.device().type() == device().type() && options.device().index() <= 0;
  const bool keeps_type = options.dtype() == dtype();
  const bool keeps_format =
      !format || format == MemoryFormat::Preserve || format == suggest_memory_format();
  if (stays && keeps_type && keeps_format && !copy) return *this;
  if (stays && is_cuda() && !(keeps_type && keeps_format && is_non_overlapping_and_dense())) {
    const ScalarType type = options.dtype().toScalarType();
    return kbench::stand_in::dispatch("to", "dtype", {*this, type, false, true, format});
  }
  return empty_like(*this, options, format).copy_(*this);
}

Tensor Tensor::to(ScalarType type, bool non_blocking, bool copy, Format format) const {
  return to(TensorOptions(type), non_blocking, copy, format);
}

Tensor Tensor::to(Device device, ScalarType type, bool non_blocking, bool copy,
                  Format format) const {
  return to(TensorOptions(type).device(device), non_blocking, copy, format);
}

Tensor Tensor::to(Device device, caffe2::TypeMeta type, bool non_blocking, bool copy) const {
  return to(device, type.toScalarType(), non_blocking, copy);
}

Tensor Tensor::to(const Tensor& other, bool non_blocking, bool copy, Format format) const {
  return to(other.options(), non_blocking, copy, format);
}

Tensor Tensor::cpu() const { return to(kCPU); }
Tensor Tensor::cuda() const { return to(kCUDA); }

}  // namespace at::inline kbench_stand_in
