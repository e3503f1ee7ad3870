#include "layout.h"

#include <fmt/format.h>

#include "device_code/cpu/runtime_abi.h"
#include "kbench/compiler/elf_file.h"

namespace kbench::host {
namespace {

using kbench_cpu::ThreadState;

constexpr std::size_t rounded_up(std::size_t value, std::size_t step) {
  return (value + step - 1) / step * step;
}

std::string label_at(std::size_t offset, std::string_view symbol) {
  return fmt::format("\t.org {}\n{}:\n", offset, symbol);
}

std::string short_name(const std::string& symbol) {
  const std::string name = source_name(symbol);
  return name.substr(name.rfind(':') + 1);
}

}  // namespace

std::string entry_symbol(std::size_t kernel) { return fmt::format("kbench_entry_{}", kernel); }

std::string record_symbol(std::size_t kernel) { return fmt::format("kbench_kernel_{}", kernel); }

std::string runtime_tables(const std::vector<ThreadLocal>& variables,
                           const std::vector<Reach>& kernels) {
  std::string text =
      fmt::format("\t.section .tbss,\"awT\",@nobits\n\t.balign {0}\n\t.globl {1}\n{1}:\n",
                  kbench_cpu::kPageBytes, kbench_cpu::kStateSymbol);
  text += label_at(0, "kbench_state") + label_at(offsetof(ThreadState, thread), "threadIdx") +
          label_at(offsetof(ThreadState, block), "blockIdx") +
          label_at(offsetof(ThreadState, block_size), "blockDim") +
          label_at(offsetof(ThreadState, grid_size), "gridDim");
  std::size_t state_bytes = sizeof(ThreadState);
  for (const ThreadLocal& variable : variables) {
    if (variable.is_shared) continue;
    text += label_at(state_bytes, variable.symbol);
    state_bytes += rounded_up(variable.bytes, sizeof(void*));
  }

  std::vector<std::string> rows(kernels.size());
  std::vector<std::size_t> row_counts(kernels.size());
  std::string names;
  std::size_t end = rounded_up(state_bytes, kbench_cpu::kPageBytes);
  for (const ThreadLocal& variable : variables) {
    if (!variable.is_shared) continue;
    const std::size_t padded = rounded_up(variable.bytes, kbench_cpu::kSharedAlignment);
    end += kbench_cpu::kSharedGapBytes +
           rounded_up(kbench_cpu::kSharedMarginBytes + padded, kbench_cpu::kPageBytes);
    const std::size_t offset = end - padded;
    end += kbench_cpu::kSharedGapBytes;
    text += label_at(offset, variable.symbol);
    names +=
        fmt::format(".Lkbench_name_{}:\t.string \"{}\"\n", offset, short_name(variable.symbol));
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      if (!kernels[i].symbols.contains(variable.symbol)) continue;
      rows[i] += fmt::format("\t.quad {0}, {1}, .Lkbench_name_{0}\n", offset, variable.bytes);
      ++row_counts[i];
    }
  }

  text += fmt::format("\t.org {}\n\t.section .rodata\n{}", end, names);
  text += "\t.section .data.rel.ro,\"aw\"\n\t.balign 8\n";
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    text += fmt::format(
        "\t.globl {0}\n{0}:\t.quad {1}, {2}, {3:d}, kbench_store_filter, {4}, 1f\n1:\n{5}",
        record_symbol(i), entry_symbol(i), state_bytes, kernels[i].may_wait, row_counts[i],
        rows[i]);
  }
  return text;
}

std::string exported_aliases(const std::vector<std::string_view>& variables) {
  std::string text;
  for (const std::string_view variable : variables) {
    text += fmt::format("\t.globl {0}{1}\n\t.set {0}{1}, {1}\n", kExportPrefix, variable);
  }
  return text;
}

}  // namespace kbench::host
