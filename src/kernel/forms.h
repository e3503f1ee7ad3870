#pragma once

#include <optional>

#include "kbench/kernel/kernel_file.h"

namespace kbench {

bool has_python_extension(const std::string& path);
bool defines_model(std::string_view python);
bool has_launch_pragma(const ScannedText& text);

bool is_python_module(std::string_view text, const std::string& path);

// Of C++ with its includes inlined. Unset if it offers no entry.
std::optional<CandidateForm> hosted_form(const KernelFile& file);

}  // namespace kbench
