#pragma once

#include <c10/core/Device.h>
#include <c10/core/ScalarType.h>
#include <c10/util/Optional.h>

namespace c10 {
inline namespace kbench_stand_in {

enum class Layout : std::int8_t { Strided };
constexpr Layout kStrided = Layout::Strided;

enum class MemoryFormat : std::int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };

class TensorOptions {
 public:
  TensorOptions() = default;
  TensorOptions(Layout) {}
  TensorOptions(ScalarType type) : type_(type) {}
  TensorOptions(caffe2::TypeMeta type) : type_(type.toScalarType()) {}
  TensorOptions(MemoryFormat format) : format_(format) {}
  template <class... Parts, class = std::enable_if_t<std::is_constructible_v<Device, Parts&&...>>>
  TensorOptions(Parts&&... parts) : device_(Device(parts...)) {}

  [[nodiscard]] TensorOptions device(std::optional<Device> device) const;
  template <class... Parts>
  [[nodiscard]] TensorOptions device(Parts&&... parts) const {
    return device(std::optional<Device>(Device(parts...)));
  }
  [[nodiscard]] TensorOptions device_index(DeviceIndex index) const;
  [[nodiscard]] TensorOptions dtype(std::optional<ScalarType> type) const;
  [[nodiscard]] TensorOptions dtype(std::optional<caffe2::TypeMeta> type) const;
  template <class T>
  TensorOptions& dtype() {
    type_ = CppTypeToScalarType<T>::value;
    return *this;
  }
  [[nodiscard]] TensorOptions memory_format(std::optional<MemoryFormat> format) const;
  [[nodiscard]] TensorOptions layout(std::optional<Layout>) const { return *this; }
  [[nodiscard]] TensorOptions requires_grad(std::optional<bool>) const { return *this; }
  [[nodiscard]] TensorOptions pinned_memory(std::optional<bool>) const { return *this; }
  // With whatever `other` has set.
  TensorOptions merge_in(TensorOptions other) const;

  Device device() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const { return kStrided; }
  bool has_device() const { return device_.has_value(); }
  bool has_dtype() const { return type_.has_value(); }
  std::optional<MemoryFormat> memory_format_opt() const { return format_; }

 private:
  std::optional<Device> device_;
  std::optional<ScalarType> type_;
  std::optional<MemoryFormat> format_;
};

std::ostream& operator<<(std::ostream& out, const TensorOptions& options);

inline TensorOptions dtype(ScalarType type) { return type; }
inline TensorOptions dtype(caffe2::TypeMeta type) { return type; }
template <class T>
TensorOptions dtype() {
  return CppTypeToScalarType<T>::value;
}
inline TensorOptions device(Device device) { return device; }
inline TensorOptions layout(Layout layout) { return layout; }
inline TensorOptions memory_format(MemoryFormat format) { return format; }
inline TensorOptions requires_grad(bool = true) { return {}; }

}  // namespace kbench_stand_in
}  // namespace c10
