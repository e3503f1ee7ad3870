#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "connection.h"
#include "sandbox.h"

namespace kbench::stand_in {
namespace {

// Its file stays open: dlopen would take another with the same number for this one.
struct HostHalf {
  int file = -1;
  std::string path;
  int library = 0;
  std::uintptr_t start = 0;
  std::uintptr_t bytes = 0;  // 0 until the dynamic linker has been asked.
};

std::array<HostHalf, 32> host_halves;
std::size_t host_halves_used = 0;

// Its static initialisers need this before dlopen has returned.
void find_extent(HostHalf& wanted) {
  dl_iterate_phdr(
      [](dl_phdr_info* loaded, std::size_t, void* data) {
        auto& half = *static_cast<HostHalf*>(data);
        if (half.path != loaded->dlpi_name) return 0;
        half.start = loaded->dlpi_addr;
        for (int i = 0; i < loaded->dlpi_phnum; ++i) {
          const auto& segment = loaded->dlpi_phdr[i];
          if (segment.p_type == PT_LOAD) half.bytes = segment.p_vaddr + segment.p_memsz;
        }
        return 1;
      },
      &wanted);
}

}  // namespace

void reserve_library_files() {
  for (HostHalf& half : host_halves) half.file = memfd_create("host-half", 0);
}

void* load_library(int library, const std::string& binary) {
  if (host_halves_used == host_halves.size()) {
    report_unsupported("more than " + std::to_string(host_halves.size()) + " extensions");
  }
  HostHalf& half = host_halves[host_halves_used++];
  half.library = library;
  half.path = "/proc/self/fd/" + std::to_string(half.file);
  if (write(half.file, binary.data(), binary.size()) != static_cast<ssize_t>(binary.size())) {
    throw std::runtime_error("cannot hold the host code in memory");
  }
  void* handle = dlopen(half.path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle != nullptr) return handle;
  const std::string error = dlerror();
  throw std::runtime_error(error.rfind(half.path, 0) == 0 ? error.substr(half.path.size() + 2)
                                                          : error);
}

std::optional<LibraryOffset> find_in_libraries(const void* address) {
  for (std::size_t i = 0; i < host_halves_used; ++i) {
    HostHalf& half = host_halves[i];
    if (half.bytes == 0) find_extent(half);
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - half.start;
    if (offset < half.bytes) return LibraryOffset{half.library, offset};
  }
  return std::nullopt;
}

Json library_place(const void* address) {
  const std::optional<LibraryOffset> place = find_in_libraries(address);
  return place ? Json::array({place->library, place->offset}) : Json();
}

Json call_stack() {
  std::array<void*, 48> callers{};
  const int count = backtrace(callers.data(), callers.size());
  Json places = Json::array();
  for (int i = 0; i < count; ++i) {
    if (Json place = library_place(callers[i]); !place.is_null())
      places.push_back(std::move(place));
  }
  return places;
}

}  // namespace kbench::stand_in
