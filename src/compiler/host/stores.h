#pragma once

#include <string>
#include <string_view>

namespace kbench::host {

// Has each plain store that other threads might see ask the runtime's StoreFilter first, while one
// is set. The code that asks is in device_code/cpu/store_filter.s.
std::string with_filtered_stores(std::string_view assembly);

}  // namespace kbench::host
