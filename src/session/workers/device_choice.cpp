#include <fmt/format.h>

#include "kbench/device/cpu_device.h"
#include "kbench/device/gpu_device.h"
#include "kbench/reference/reference.h"
#include "workers.h"

namespace kbench {
namespace {

struct UsableGpus {
  std::vector<DeviceInfo> devices;
  std::string obstacle;
};

std::string wrong_libtorch(Platform vendor, const TorchInfo& torch) {
  const bool amd = vendor == Platform::amd;
  return fmt::format(
      "there is an {} GPU, but this LibTorch ({}) is not a {} build. Install PyTorch for {} or "
      "unpack that LibTorch, then run scripts/build.sh --libtorch DIR with its folder",
      amd ? "AMD" : "NVIDIA", torch.path, amd ? "ROCm" : "CUDA", amd ? "ROCm" : "CUDA");
}

UsableGpus find_usable_gpus() {
  const TorchInfo torch = describe_torch();
  std::string problem;
  if (torch.platform != Platform::cpu) {
    GpuSurvey survey = survey_gpus(torch.platform);
    if (!survey.devices.empty()) return {std::move(survey.devices)};
    problem = ": " + survey.problem;
  }
  for (const Platform vendor : {Platform::amd, Platform::nvidia}) {
    if (vendor != torch.platform && has_gpu_driver(vendor)) {
      return {.obstacle = wrong_libtorch(vendor, torch)};
    }
  }
  return {.obstacle = "no GPU was found" + problem};
}

}  // namespace

ChosenDevice choose_device(const DeviceRequest& request) {
  using Kind = DeviceChoice::Kind;
  const DeviceChoice& wanted = request.which;
  const auto cpu_device = [wave_size = request.wave_size.value_or(64)](std::string why) {
    return ChosenDevice{
        describe_cpu_device(wave_size), std::move(why), {}, {{Kind::cpu}, wave_size}};
  };
  if (wanted.kind == Kind::cpu) return cpu_device("");

  const UsableGpus gpus = find_usable_gpus();
  if (gpus.devices.empty()) {
    if (wanted.kind == Kind::gpu) throw MachineError(gpus.obstacle);
    return cpu_device(gpus.obstacle);
  }
  const auto index = static_cast<std::size_t>(wanted.gpu_index);
  if (index >= gpus.devices.size()) {
    throw MachineError(fmt::format("there is no GPU {}: {} can be seen, numbered from 0", index,
                                   gpus.devices.size()));
  }
  ChosenDevice chosen{.info = gpus.devices[index], .again = {{Kind::gpu}}};
  if (wanted.kind == Kind::automatic) chosen.why = "the first GPU that LibTorch can use";
  if (!wanted.all_gpus) return chosen;
  // Another model's times could not be averaged with these.
  for (const DeviceInfo& gpu : gpus.devices) {
    const bool twin = is_same_model(gpu, chosen.info);
    if (twin && gpu.index != chosen.info.index) chosen.twins.push_back(gpu.index);
  }
  chosen.why = fmt::format("{} of the {} GPUs are of this model, and all of those are used",
                           chosen.twins.size() + 1, gpus.devices.size());
  return chosen;
}

DeviceRecord record_of(const ChosenDevice& device) {
  const Target& target = device.info.target;
  DeviceRecord record{device.info.kind, device.info.name, std::string(base_arch(target.arch)),
                      target.wave_size, device.why};
  if (!device.info.traits.times_mean_something) return record;
  record.compute_units = target.compute_units;
  record.memory_bytes = device.info.memory_bytes;
  if (!device.info.pci_id.empty()) record.pci_id = device.info.pci_id;
  return record;
}

bool is_same_model(const DeviceInfo& a, const DeviceInfo& b) {
  return a.name == b.name && a.target.arch == b.target.arch &&
         is_same_kind(record_of({a}), record_of({b}));
}

}  // namespace kbench
