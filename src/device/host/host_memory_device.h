#pragma once

#include "arena.h"

namespace kbench::cpu {

// What both routes of the CPU device share: buffers in the host's memory, and work that is done at
// once.
class HostMemoryDevice : public Device {
 public:
  explicit HostMemoryDevice(DeviceInfo info) : info_(std::move(info)) {}

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }
  [[nodiscard]] std::size_t free_bytes() const override;
  [[nodiscard]] bool usable() const override { return true; }

  std::unique_ptr<Buffer> allocate(std::size_t bytes, const std::string& name) final;
  std::unique_ptr<Buffer> allocate_mapped(std::size_t bytes) final;
  std::unique_ptr<Event> make_event() override;

  void fill(void* to, std::uint8_t value, std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void write(void* to, const void* host, std::size_t bytes) override { copy(to, host, bytes); }
  void read(void* host, const void* from, std::size_t bytes) override { copy(host, from, bytes); }
  void synchronize() override {}

 protected:
  Arena& arena() { return arena_; }

 private:
  // Lets kernels reach a new buffer, if they do not reach the whole arena.
  virtual std::unique_ptr<Buffer> expose(std::unique_ptr<Buffer> buffer,
                                         const std::string& /*name*/) {
    return buffer;
  }

  DeviceInfo info_;
  Arena arena_;
};

// Throws KernelFault if no device could make the launch.
void check_shape(const Launch& launch, const std::string& kernel);

}  // namespace kbench::cpu
