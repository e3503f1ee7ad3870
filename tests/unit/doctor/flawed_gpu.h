#pragma once

#include <algorithm>
#include <chrono>
#include <cstring>
#include <deque>
#include <functional>
#include <list>

#include "kbench/device/cpu_device.h"

namespace kbench {

enum class Flaw {
  none,
  blind_host,          // A kernel's writes to mapped memory never reach the host.
  blind_kernel,        // The host's never reach a kernel.
  copied_at_the_ends,  // Both arrive only before and after a kernel.
  unfenced_event,      // Writes to mapped memory arrive only some time after the event.
  dropped_hold,
  unheld_events,  // An event is reached when it is recorded, whatever is queued.
  larger_cache,   // Than the flush allows for.
  no_cache,
};

// The CPU device with a GPU's traits, a model of a cache, and one broken assumption.
class FlawedGpu final : public Device {
 public:
  static constexpr std::size_t kCacheBytes = 64 << 10;

  // LibTorch works at once on the host, so it is on this device's stream only if nothing is queued.
  enum class Work { at_once, queued };

  FlawedGpu(Work work, Flaw flaw) : work_(work), flaw_(flaw) {
    info_.traits = {.times_mean_something = true};
    info_.cache_bytes = kCacheBytes;
  }

  // Events then show only what reading costs in the model of the cache, and no kernel runs.
  void model_reads() { models_reads_ = true; }

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }
  // Too little to measure the copy rate in.
  [[nodiscard]] std::size_t free_bytes() const override { return 64 << 20; }
  [[nodiscard]] bool usable() const override { return true; }

  std::unique_ptr<Buffer> allocate(std::size_t bytes, const std::string& name) override {
    return cpu_->allocate(bytes, name);
  }
  std::unique_ptr<Buffer> allocate_mapped(std::size_t bytes) override {
    std::unique_ptr<Buffer> buffer = cpu_->allocate_mapped(bytes);
    if (bytes > mapped_.bytes) mapped_ = buffer->extent();
    return buffer;
  }
  std::unique_ptr<Module> load(const CodeObject& code) override {
    return std::make_unique<FlawedModule>(*this, code);
  }
  std::unique_ptr<Event> make_event() override {
    return std::make_unique<FlawedEvent>(*this, flaw_ == Flaw::unfenced_event);
  }
  std::unique_ptr<Event> make_timing_event() override {
    return std::make_unique<FlawedEvent>(*this, false);
  }

  void fill(void* to, std::uint8_t value, std::size_t bytes) override {
    queue([=] { std::memset(to, value, bytes); });
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    queue([=] { std::memmove(to, from, bytes); });
  }
  void write(void* to, const void* host, std::size_t bytes) override { read(to, host, bytes); }
  void read(void* host, const void* from, std::size_t bytes) override {
    copy(host, from, bytes);
    synchronize();
  }
  void synchronize() override {
    for (; !queue_.empty(); queue_.pop_front()) queue_.front()();
  }

 private:
  class FlawedEvent final : public Event {
   public:
    FlawedEvent(FlawedGpu& gpu, bool is_stale) : gpu_(gpu), is_stale_(is_stale) {}
    void record() override {
      if (gpu_.flaw_ == Flaw::unheld_events) {
        *time_ = gpu_.now();
      } else {
        gpu_.queue([time = time_, &gpu = gpu_] { *time = gpu.now(); });
      }
    }
    void wait() override { is_stale_ ? gpu_.finish_unseen() : gpu_.synchronize(); }
    [[nodiscard]] double milliseconds_since(const Event& start) const override {
      return *time_ - *dynamic_cast<const FlawedEvent&>(start).time_;
    }

   private:
    FlawedGpu& gpu_;
    bool is_stale_;
    std::shared_ptr<double> time_ = std::make_shared<double>();
  };

  class FlawedModule final : public Module {
   public:
    FlawedModule(FlawedGpu& gpu, const CodeObject& code)
        : gpu_(gpu), kernels_(code.kernels), module_(gpu.cpu_->load(code)) {}

    void launch(const Launch& launch) override {
      const CompiledKernel& kernel = kernels_.at(launch.kernel);
      std::vector<std::string> values;
      values.reserve(kernel.parameters.size());
      for (const Parameter& parameter : kernel.parameters) {
        values.emplace_back(static_cast<char*>(launch.arguments[values.size()]), parameter.size);
      }
      gpu_.queue([&gpu = gpu_, module = module_, name = kernel.resources.name, launch, values] {
        gpu.execute(*module, name, launch, values);
      });
    }
    std::byte* global(std::size_t index) override { return module_->global(index); }
    void reset_globals() override {}

   private:
    FlawedGpu& gpu_;
    std::vector<CompiledKernel> kernels_;
    std::shared_ptr<Module> module_;
  };

  void queue(std::function<void()> step) {
    queue_.push_back(std::move(step));
    if (work_ == Work::at_once) synchronize();
  }

  void finish_unseen() {
    std::vector<std::byte> other(mapped_.data, mapped_.data + mapped_.bytes);
    synchronize();
    std::swap_ranges(other.begin(), other.end(), mapped_.data);
    queue([fresh = std::move(other), to = mapped_.data] { std::ranges::copy(fresh, to); });
  }

  [[nodiscard]] double now() const {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return models_reads_ ? modelled_ms_ : std::chrono::duration<double, std::milli>(time).count();
  }

  void execute(Module& module, const std::string& name, Launch launch,
               std::vector<std::string> values) {
    if (name.starts_with("flush_by")) return touch(values.at(0));
    if (models_reads_ || (name == "hold" && flaw_ == Flaw::dropped_hold)) return;
    std::vector<std::unique_ptr<Buffer>> tensors;
    if (name.starts_with("measure")) tensors = bring_within_reach(values.at(0), 1);
    if (name.starts_with("compare")) tensors = bring_within_reach(values.at(0), 2);
    std::vector<void*> addresses;
    addresses.reserve(values.size());
    for (std::string& value : values) addresses.push_back(value.data());
    launch.arguments = addresses;
    const bool is_copied = flaw_ == Flaw::blind_host || flaw_ == Flaw::blind_kernel ||
                           flaw_ == Flaw::copied_at_the_ends;
    is_copied ? launch_on_copy(module, launch) : module.launch(launch);
  }

  // The CPU device's kernels cannot reach LibTorch's memory, so they get copies. The argument
  // starts with that many pointers to floats, and then their count.
  std::vector<std::unique_ptr<Buffer>> bring_within_reach(std::string& argument, int pointers) {
    std::size_t count = 0;
    std::memcpy(&count, &argument.at(pointers * sizeof(void*)), sizeof(count));
    std::vector<std::unique_ptr<Buffer>> copies;
    for (int i = 0; i < pointers; ++i) {
      void* data = nullptr;
      std::memcpy(&data, &argument.at(i * sizeof(void*)), sizeof(void*));
      copies.push_back(cpu_->allocate(count * sizeof(float), "a copy"));
      data = std::memcpy(copies.back()->extent().data, data, count * sizeof(float));
      std::memcpy(&argument.at(i * sizeof(void*)), &data, sizeof(void*));
    }
    return copies;
  }

  // For `exchange`, whose first two arguments are the halves of the mapped memory.
  void launch_on_copy(Module& module, const Launch& launch) {
    const std::unique_ptr<Buffer> copy = cpu_->allocate_mapped(mapped_.bytes);
    const std::size_t half = mapped_.bytes / 2;
    std::array<std::byte*, 2> halves{copy->extent().data, copy->extent().data + half};
    std::memset(halves[0], 0, mapped_.bytes);
    if (flaw_ != Flaw::blind_kernel) std::memcpy(halves[0], mapped_.data, mapped_.bytes);
    launch.arguments[0] = &halves[0];
    launch.arguments[1] = &halves[1];
    module.launch(launch);
    if (flaw_ != Flaw::blind_host) std::memcpy(mapped_.data + half, halves[1], half);
  }

  // A cache that evicts the line that was used longest ago, where a miss costs four hits.
  void touch(const std::string& argument) {
    constexpr std::size_t kLineBytes = 1024;
    std::array<std::size_t, 2> start_and_packs{};
    std::memcpy(start_and_packs.data(), argument.data(), sizeof(start_and_packs));
    const auto [start, packs] = start_and_packs;
    const std::size_t caches = flaw_ == Flaw::larger_cache ? 6 : flaw_ == Flaw::no_cache ? 0 : 1;
    for (std::size_t line = start; line < start + 16 * packs; line += kLineBytes) {
      modelled_ms_ += cached_.remove(line) > 0 ? 0.001 : 0.004;
      cached_.push_front(line);
      if (cached_.size() > caches * kCacheBytes / kLineBytes) cached_.pop_back();
    }
  }

  Work work_;
  Flaw flaw_;
  std::unique_ptr<Device> cpu_ = open_cpu_device(64);
  DeviceInfo info_ = cpu_->info();
  std::deque<std::function<void()>> queue_;
  Buffer::Extent mapped_;  // The largest, which holds the judge's records.
  bool models_reads_ = false;
  double modelled_ms_ = 0;
  std::list<std::size_t> cached_;
};

}  // namespace kbench
