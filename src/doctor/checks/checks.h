#pragma once

#include <span>

#include "finding.h"
#include "kbench/judge/judge.h"
#include "kbench/session/session.h"

// A test of each thing that the judge assumes of a device. Those that take a Device work in the
// calling process, which a broken one may hang or end.
namespace kbench {

// The process holds one copy of the GPU's runtime, and LibTorch works on kbench's pointers in
// kbench's order.
Finding check_runtime(Device& device, const JudgeCode& code);
// Each side sees what the other writes to mapped memory, also while a kernel runs.
Finding check_mapped_memory(Device& device);
// The records that the judge reads after waiting for an event are that sample's.
Finding check_fences(Device& device, const JudgeCode& code, int rounds = 20);
// The hold keeps the host's time out of a reading, ends when it is released, and else gives up.
Finding check_hold(Device& device, const JudgeCode& code);
// Memory is as slow to read after the flush as after a far larger one.
Finding check_flush(Device& device, const JudgeCode& code);
// Each kind of fault is the kernel's crash, and a right kernel passes after it.
Finding check_faults(JobRunner& session);

// The kernels of probes/, in this order.
enum Probe : std::size_t { twice_probe, changing_probe, exchange_probe };
CodeObject compile_probes(const Target& target);

// A task that the build embeds, as files in `folder`.
void write_embedded(const std::filesystem::path& folder, std::span<const std::string_view> names,
                    std::string_view (*text_of)(std::string_view));

}  // namespace kbench
