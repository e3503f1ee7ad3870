#include "tensor_state.h"

int kbench::stand_in::target_wave_size() { return target().at("wave_size"); }

namespace c10::inline kbench_stand_in {

Device::Device(const std::string& name) : Device(kCPU) {
  const std::size_t colon = name.find(':');
  if (colon != name.npos) index_ = static_cast<DeviceIndex>(std::stoi(name.substr(colon + 1)));
  for (const DeviceType type : {kCPU, kCUDA, kHIP}) {
    type_ = type;
    if (c10::str(type) == name.substr(0, colon)) return;
  }
  AT_ERROR("Invalid device string: '", name, "'");
}

std::string Device::str() const {
  return has_index() ? c10::str(type_, ':', int{index_}) : c10::str(type_);
}

std::ostream& operator<<(std::ostream& out, DeviceType type) {
  if (type == kCPU) return out << "cpu";
  return out << (type == kCUDA ? "cuda" : "hip");
}

std::ostream& operator<<(std::ostream& out, const Device& device) { return out << device.str(); }

TensorOptions TensorOptions::device(std::optional<Device> device) const {
  TensorOptions changed = *this;
  changed.device_ = device;
  return changed;
}

TensorOptions TensorOptions::device_index(DeviceIndex index) const { return device(kCUDA, index); }

TensorOptions TensorOptions::dtype(std::optional<ScalarType> type) const {
  TensorOptions changed = *this;
  changed.type_ = type;
  return changed;
}

TensorOptions TensorOptions::dtype(std::optional<caffe2::TypeMeta> type) const {
  return dtype(type ? std::optional(type->toScalarType()) : std::nullopt);
}

TensorOptions TensorOptions::memory_format(std::optional<MemoryFormat> format) const {
  TensorOptions changed = *this;
  changed.format_ = format;
  return changed;
}

TensorOptions TensorOptions::merge_in(TensorOptions other) const {
  if (!other.device_) other.device_ = device_;
  if (!other.type_) other.type_ = type_;
  if (!other.format_) other.format_ = format_;
  return other;
}

Device TensorOptions::device() const { return device_.value_or(kCPU); }

caffe2::TypeMeta TensorOptions::dtype() const {
  return scalarTypeToTypeMeta(type_.value_or(kFloat));
}

std::ostream& operator<<(std::ostream& out, const TensorOptions& options) {
  return out << "TensorOptions(dtype=" << options.dtype() << ", device=" << options.device() << ')';
}

}  // namespace c10::inline kbench_stand_in
