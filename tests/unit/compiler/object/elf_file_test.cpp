#include "kbench/compiler/elf_file.h"

#include <gtest/gtest.h>

#include "kbench/core/error.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

TEST(ElfFile, RefusesADamagedFile) {
  const std::string program = read_bytes("/proc/self/exe", std::size_t{1} << 30);
  EXPECT_NE(ElfFile(program).find_section(".text"), nullptr);
  for (const std::size_t size : {std::size_t{0}, std::size_t{64}, program.size() - 1}) {
    EXPECT_THROW(ElfFile(std::string_view(program).substr(0, size)), MachineError);
  }
}

}  // namespace
}  // namespace kbench
