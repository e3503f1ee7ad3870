#include <fmt/format.h>

#include "kbench/compiler/options.h"
#include "kbench/device/cpu_device.h"
#include "kbench/device/gpu_device.h"
#include "kbench/reference/reference.h"
#include "kbench/results/device_model.h"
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

// Only for one who asks for a GPU, since the search loads a runtime. Any LibTorch serves these.
std::vector<DeviceInfo> simulated_gpus() {
  std::vector<DeviceInfo> gpus = survey_gpus(Platform::amd).devices;
  std::erase_if(gpus, [](const DeviceInfo& gpu) { return !gpu.traits.uses_host_memory; });
  return gpus;
}

Target emulated_target(const std::string& arch, std::optional<int> wave_size) {
  const Target gpu = target_for_arch(arch);
  const int lanes = wave_size.value_or(gpu.wave_size);
  if (const std::optional<Target> target = with_wave_size(gpu, lanes)) return *target;
  throw InputError(fmt::format(
      "--wave-size {}: {} has only waves of {} lanes; use --arch gfx1100, gfx1201 or host", lanes,
      arch, gpu.wave_size));
}

ChosenDevice cpu_device(const std::string& arch, std::optional<int> wave_size) {
  ChosenDevice chosen{.again = {{DeviceChoice::Kind::cpu}}};
  if (arch == kHostArch) {
    chosen.info = describe_cpu_device(wave_size.value_or(64));
  } else {
    require_hiprtc_for(arch);
    chosen.info = describe_emulated_device(emulated_target(arch, wave_size));
    chosen.again.arch = arch;
  }
  chosen.again.wave_size = chosen.info.target.wave_size;
  return chosen;
}

ChosenDevice named_cpu_device(const DeviceRequest& request) {
  const std::string arch =
      request.arch.value_or(request.stored_arch.value_or(std::string(kHostArch)));
  try {
    return cpu_device(arch, request.wave_size);
  } catch (const MachineError& error) {
    const bool needs_newer = describe_compiler(Platform::amd).available;
    throw MachineError(fmt::format(
        "{} {}: {}. {}", request.arch ? "--arch" : "the folder's run began with --arch", arch,
        error.what(),
        needs_newer ? "scripts/rocm7.sh runs kbench with ROCm 7" : "--arch host needs only g++"));
  }
}

ChosenDevice cpu_device_for_want_of_gpu(const DeviceRequest& request, const std::string& obstacle) {
  const std::string arch = request.wave_size == 32 ? "gfx1100" : "gfx942";
  ChosenDevice chosen;
  if (request.stored_arch) {
    chosen = named_cpu_device(request);
    chosen.why = fmt::format("the folder's run goes on with --arch {}", *request.stored_arch);
  } else {
    try {
      chosen = cpu_device(arch, request.wave_size);
      chosen.why = fmt::format("{}'s code is interpreted; --arch host compiles for the host", arch);
    } catch (const MachineError& error) {
      chosen = cpu_device(std::string(kHostArch), request.wave_size);
      chosen.why = fmt::format("kernels are compiled for the host, since {}", error.what());
    }
  }
  chosen.why = fmt::format("{}. So {}", obstacle, chosen.why);
  return chosen;
}

}  // namespace

void check_device_request(const DeviceRequest& request) {
  if (!request.arch) return;
  if (request.which.kind == DeviceChoice::Kind::gpu) {
    throw InputError(
        "--arch says what the CPU device runs, and a GPU runs only its own code; leave out --arch "
        "or --device");
  }
  if (request.arch != kHostArch) emulated_target(*request.arch, request.wave_size);
}

ChosenDevice choose_device(const DeviceRequest& request) {
  using Kind = DeviceChoice::Kind;
  const DeviceChoice& wanted = request.which;
  if (wanted.kind == Kind::cpu || request.arch) return named_cpu_device(request);

  UsableGpus gpus = find_usable_gpus();
  if (gpus.devices.empty() && wanted.kind == Kind::gpu) gpus.devices = simulated_gpus();
  if (gpus.devices.empty()) {
    if (wanted.kind == Kind::gpu) throw MachineError(gpus.obstacle);
    return cpu_device_for_want_of_gpu(request, gpus.obstacle);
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
