// The requests that name something in the device half.
#include <fmt/format.h>

#include <algorithm>

#include "recorder.h"

namespace kbench {
namespace {

constexpr std::uint64_t kUnaskedSharedBytes = 48 << 10;  // On NVIDIA.

// Its index in the library's CodeObject.
std::optional<std::size_t> symbol_at(const std::vector<Extension::Symbol>& symbols,
                                     std::uint64_t offset) {
  const auto found = std::ranges::find_if(symbols, [&](const Extension::Symbol& symbol) {
    return offset - symbol.offset < std::max<std::uint64_t>(symbol.bytes, 1);
  });
  return found == symbols.end() ? std::nullopt : std::optional(found->index);
}

std::size_t library_in(const Json& place, const std::vector<Extension>& libraries) {
  if (!place.is_array() || count_in(place.at(0)) >= libraries.size()) {
    throw InputError("an address is neither a kernel's nor a device variable's");
  }
  return count_in(place[0]);
}

// A program holds the code of those libraries that have any.
std::size_t code_of(std::size_t library, std::span<const Extension> libraries) {
  return std::ranges::count_if(libraries.first(library),
                               [](const Extension& one) { return !one.code.binary.empty(); });
}

std::array<std::uint32_t, 3> dim3_in(const Json& sizes) {
  const auto size = [&](std::size_t axis) {
    return static_cast<std::uint32_t>(count_in(sizes.at(axis), UINT32_MAX));
  };
  return {size(0), size(1), size(2)};
}

}  // namespace

std::pair<std::size_t, std::size_t> Recorder::kernel_at(const Json& place) const {
  const std::size_t library = library_in(place, libraries_);
  const auto kernel = symbol_at(libraries_[library].kernels, count_in(place.at(1)));
  if (!kernel) throw InputError("what is launched is not a __global__ function");
  return {library, *kernel};
}

Json Recorder::symbol(const Json& request) {
  const Json& place = request.at("place");
  const std::size_t library = library_in(place, libraries_);
  const auto index = symbol_at(libraries_[library].globals, count_in(place.at(1)));
  if (!index) throw InputError("the symbol is not a __device__ or __constant__ variable");
  const CompiledGlobal& global = libraries_[library].code.globals.at(*index);
  const std::pair key(code_of(library, libraries_), *index);
  if (!globals_.contains(key)) {
    const DType junk = global.bytes % size_of(DType::fp32) == 0 ? DType::fp32 : DType::uint8;
    const std::size_t allocation = add_allocation(
        {global.name, junk, global.bytes, Scratch::Origin::global, key.first, key.second});
    globals_[key] = allocation;
  }
  return {{"address", addresses_.address_of(globals_[key])}, {"bytes", global.bytes}};
}

Json Recorder::parameters(const Json& request) {
  const auto [library, kernel] = kernel_at(request.at("kernel"));
  const CompiledKernel& compiled = libraries_[library].code.kernels.at(kernel);
  Json reply{{"sizes", Json::array()},
             {"shared_bytes", compiled.resources.shared_bytes},
             {"max_threads", compiled.resources.max_threads}};
  if (const std::optional<int> registers = compiled.resources.registers) {
    reply["registers"] = *registers;
  }
  for (const Parameter& one : compiled.parameters) reply["sizes"].push_back(one.size);
  if (request.contains("allow_shared_bytes")) {
    allowed_shared_[{library, kernel}] = count_in(request["allow_shared_bytes"]);
  }
  return reply;
}

Json Recorder::launch(const Json& request) {
  const auto [library, index] = kernel_at(request.at("kernel"));
  const CompiledKernel& kernel = libraries_[library].code.kernels.at(index);
  LaunchStep step{
      .code = code_of(library, libraries_),
      .kernel = index,
      .grid = dim3_in(request.at("grid")),
      .block = dim3_in(request.at("block")),
      .shared_bytes = static_cast<std::uint32_t>(count_in(request.at("shared_bytes"), UINT32_MAX)),
      .where = where_};
  for (const Json& argument : request.at("arguments")) {
    step.arguments.push_back(addresses_.blob_of(bytes_in(argument)));
    count_bytes(step.arguments.back().bytes.size());
  }
  const auto bytes_of = [](const Blob& blob) { return blob.bytes.size(); };
  if (!std::ranges::equal(step.arguments, kernel.parameters, {}, bytes_of, &Parameter::size)) {
    throw cannot_record(where_, fmt::format("a launch of {}, whose parameters have other sizes on "
                                            "the host than on the device",
                                            kernel.resources.name));
  }
  if (const std::optional<std::string> broken = broken_limit(step, kernel, target_)) {
    throw RecordingEnded(Status::launch_error, "limit", where_, *broken);
  }
  const std::uint64_t shared = step.shared_bytes + kernel.resources.shared_bytes;
  if (target_.platform == Platform::nvidia && shared > kUnaskedSharedBytes &&
      step.shared_bytes > allowed_shared_[{library, index}]) {
    throw RecordingEnded(Status::launch_error, "limit", where_,
                         fmt::format("{} bytes of shared memory need cudaFuncSetAttribute to allow "
                                     "them, since that is more than {}",
                                     shared, kUnaskedSharedBytes));
  }
  add_step(std::move(step));
  record_.kernels.insert(kernel.resources.name);
  return Json::object();
}

}  // namespace kbench
