#include "amd_resources.h"

#include <nlohmann/json.hpp>

#include "text.h"

namespace kbench {
namespace {

// The compiler gives no number where that depends on a function that it compiles later.
std::optional<int> remarked_occupancy(std::string_view log, const std::string& symbol) {
  constexpr std::string_view kOccupancy = "Occupancy [waves/SIMD]: ";
  const std::size_t at = log.find(kOccupancy, log.find("remark: Function Name: " + symbol + " ["));
  const int waves =
      at == std::string_view::npos ? 0 : leading_number(log.substr(at + kOccupancy.size()));
  return waves > 0 ? std::optional(waves) : std::nullopt;
}

KernelResources resources_in(const nlohmann::json& kernel) {
  const auto number = [&](const char* key) { return kernel.value(key, 0); };
  KernelResources resources{.registers = number(".vgpr_count"),
                            .scalar_registers = number(".sgpr_count"),
                            .spills = number(".vgpr_spill_count") + number(".sgpr_spill_count"),
                            .shared_bytes = number(".group_segment_fixed_size"),
                            .local_bytes = number(".private_segment_fixed_size"),
                            .max_threads = number(".max_flat_workgroup_size")};
  if (kernel.contains(".agpr_count")) resources.agprs = number(".agpr_count");
  return resources;
}

}  // namespace

std::optional<KernelResources> amd_resources(const ElfFile& code, const std::string& log,
                                             const std::string& symbol) {
  for (const std::string_view note : amd_metadata(code)) {
    const auto metadata = nlohmann::json::from_msgpack(note, false, false);
    if (!metadata.contains("amdhsa.kernels")) throw MachineError("hipRTC's metadata is damaged");
    for (const nlohmann::json& kernel : metadata["amdhsa.kernels"]) {
      if (kernel.value(".name", "") != symbol) continue;
      KernelResources resources = resources_in(kernel);
      resources.waves_per_simd = remarked_occupancy(log, symbol);
      return resources;
    }
  }
  return std::nullopt;
}

std::string without_remarks(std::string_view log) {
  std::string kept;
  bool is_in_remark = false;
  while (!log.empty()) {
    const std::string_view line = take_line(log);
    if (!line.starts_with(' ') && !contains(line, "note: ")) {
      is_in_remark = contains(line, "remark: ") && contains(line, kResourceRemarksFlag);
    }
    // Asking for remarks also brings this note to errors.
    if (contains(line, "note: could not determine the original source location")) continue;
    if (!is_in_remark) kept.append(line).append("\n");
  }
  return kept;
}

}  // namespace kbench
