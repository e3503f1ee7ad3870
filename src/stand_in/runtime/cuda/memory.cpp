#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "calls.h"
#include "connection.h"

namespace kbench::stand_in {
namespace {

// A plan has no step with a pitch, so each row is a step, and is timed as one.
constexpr size_t kMostPitchedRows = 256;
constexpr size_t kPitchAlignment = 512;

std::uint64_t address_number(const void* address) {
  return reinterpret_cast<std::uint64_t>(address);
}

bool lies_on_device(const void* address) { return address_number(address) >> 48 == 0x7FF5; }

// By their first byte, last first.
std::map<const char*, std::vector<char>, std::greater<>> pinned_blocks;

bool is_pinned(const void* address, size_t bytes) {
  const auto block = pinned_blocks.lower_bound(static_cast<const char*>(address));
  if (block == pinned_blocks.end()) return false;
  const size_t offset = address_number(address) - address_number(block->first);
  return bytes <= block->second.size() && offset <= block->second.size() - bytes;
}

template <class Step>
cudaError_t for_each_row(const char* call, size_t width, size_t height, bool is_dense, Step step) {
  if (width == 0 || height == 0) return cudaSuccess;
  if (width > SIZE_MAX / height) return fail_with(cudaErrorInvalidValue);
  if (is_dense) return step(0, width * height);
  if (height > kMostPitchedRows) {
    report_unsupported(std::string(call) + "(), with more than " +
                       std::to_string(kMostPitchedRows) + " rows that are not adjacent");
  }
  for (size_t row = 0; row < height; ++row) {
    if (const cudaError_t error = step(row, width)) return error;
  }
  return cudaSuccess;
}

// As in the real runtimes, the addresses decide the direction.
cudaError_t copy_bytes(const char* call, void* to, const void* from, size_t bytes) {
  if (bytes == 0) return cudaSuccess;
  if (to == nullptr || from == nullptr) return fail_with(cudaErrorInvalidValue);
  if (lies_on_device(to) && lies_on_device(from)) {
    ask({{"request", "copy"},
         {"to", address_number(to)},
         {"from", address_number(from)},
         {"bytes", bytes}});
  } else if (lies_on_device(to)) {
    upload_bytes(address_number(to), {static_cast<const char*>(from), bytes});
  } else if (lies_on_device(from)) {
    report_unsupported(std::string(call) + "() to the host, which reads the device's data");
  } else {
    std::memmove(to, from, bytes);
  }
  return cudaSuccess;
}

struct DeviceVariable {
  char* address = nullptr;
  size_t bytes = 0;
};

std::optional<DeviceVariable> device_variable(const void* twin) {
  const Json place = library_place(twin);
  if (place.is_null()) return std::nullopt;
  const Json reply = ask({{"request", "symbol"}, {"place", place}});
  return DeviceVariable{reinterpret_cast<char*>(reply.at("address").get<std::uint64_t>()),
                        reply.at("bytes")};
}

template <class Step>
cudaError_t within_symbol(const void* symbol, size_t offset, size_t bytes, Step step) {
  const std::optional<DeviceVariable> variable = device_variable(symbol);
  if (!variable) return fail_with(cudaErrorInvalidSymbol);
  if (bytes > variable->bytes || offset > variable->bytes - bytes) {
    return fail_with(cudaErrorInvalidValue);
  }
  return step(DeviceVariable{variable->address + offset, variable->bytes - offset});
}

}  // namespace
}  // namespace kbench::stand_in

inline namespace kbench_stand_in {
namespace runtime = kbench::stand_in;

cudaError_t cudaMalloc(void** address, size_t bytes) {
  if (address == nullptr) return runtime::fail_with(cudaErrorInvalidValue);
  *address = nullptr;
  if (bytes == 0) return cudaSuccess;
  const runtime::Json reply = runtime::ask({{"request", "allocate"}, {"bytes", bytes}});
  *address = reinterpret_cast<void*>(reply.at("address").get<std::uint64_t>());
  return cudaSuccess;
}

cudaError_t cudaMallocAsync(void** address, size_t bytes, cudaStream_t) {
  return cudaMalloc(address, bytes);
}

cudaError_t cudaMallocPitch(void** address, size_t* pitch, size_t width, size_t height) {
  *pitch = width + -width % runtime::kPitchAlignment;
  return cudaMalloc(address, *pitch * height);
}

cudaError_t cudaFree(void* address) {
  if (address == nullptr || runtime::lies_on_device(address)) return cudaSuccess;
  return runtime::fail_with(cudaErrorInvalidValue);
}

cudaError_t cudaFreeAsync(void* address, cudaStream_t) { return cudaFree(address); }

cudaError_t cudaMallocHost(void** address, size_t bytes, unsigned) {
  std::vector<char> block(bytes);
  char* const first = block.data();
  runtime::pinned_blocks[first] = std::move(block);
  *address = first;
  return cudaSuccess;
}

cudaError_t cudaHostAlloc(void** address, size_t bytes, unsigned flags) {
  return cudaMallocHost(address, bytes, flags);
}

cudaError_t cudaFreeHost(void* address) {
  if (address == nullptr || runtime::pinned_blocks.erase(static_cast<char*>(address)) > 0) {
    return cudaSuccess;
  }
  return runtime::fail_with(cudaErrorInvalidValue);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  if (bytes == 0) return cudaSuccess;
  if (runtime::lies_on_device(to)) {
    runtime::ask({{"request", "fill"},
                  {"to", runtime::address_number(to)},
                  {"bytes", bytes},
                  {"value", value & 0xff}});
  } else if (runtime::is_pinned(to, bytes)) {
    std::memset(to, value, bytes);
  } else {
    return runtime::fail_with(cudaErrorInvalidValue);
  }
  return cudaSuccess;
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  if (width > pitch && height > 1) return runtime::fail_with(cudaErrorInvalidValue);
  return runtime::for_each_row(
      "cudaMemset2D", width, height, pitch == width, [&](size_t row, size_t bytes) {
        return cudaMemset(static_cast<char*>(to) + row * pitch, value, bytes);
      });
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind) {
  return runtime::copy_bytes("cudaMemcpy", to, from, bytes);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind) {
  if (width > to_pitch || width > from_pitch) return runtime::fail_with(cudaErrorInvalidPitchValue);
  const bool is_dense = to_pitch == width && from_pitch == width;
  return runtime::for_each_row(
      "cudaMemcpy2D", width, height, is_dense, [&](size_t row, size_t bytes) {
        return runtime::copy_bytes("cudaMemcpy2D", static_cast<char*>(to) + row * to_pitch,
                                   static_cast<const char*>(from) + row * from_pitch, bytes);
      });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return runtime::within_symbol(symbol, 0, 0, [&](runtime::DeviceVariable variable) {
    *address = variable.address;
    return cudaSuccess;
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return runtime::within_symbol(symbol, 0, 0, [&](runtime::DeviceVariable variable) {
    *bytes = variable.bytes;
    return cudaSuccess;
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind) {
  return runtime::within_symbol(symbol, offset, bytes, [&](runtime::DeviceVariable variable) {
    return runtime::copy_bytes("cudaMemcpyToSymbol", variable.address, from, bytes);
  });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind) {
  return runtime::within_symbol(symbol, offset, bytes, [&](runtime::DeviceVariable variable) {
    return runtime::copy_bytes("cudaMemcpyFromSymbol", to, variable.address, bytes);
  });
}

}  // namespace kbench_stand_in
