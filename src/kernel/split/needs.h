#pragma once

#include "parse/parsed_source.h"

// Which declarations each half keeps. Host and device code each use types that the other half's
// compiler lacks, so a type or a constant goes where it is named.
namespace kbench::split {

// These give an answer for each declaration.
std::vector<bool> needed_on_device(const ParsedSource& source, const ScannedText& other_code);
std::vector<bool> needed_on_host(const ParsedSource& source);

// Whether the host half has a function's head alone.
bool loses_body_on_host(const Declaration& function);

}  // namespace kbench::split
