#include "kbench/compiler/disk_cache.h"

#include <gtest/gtest.h>

#include "cache/cached_translation.h"
#include "kbench/core/files.h"
#include "kbench/core/hash.h"
#include "support/scratch_folder.h"

namespace kbench {
namespace {

std::vector<std::filesystem::path> cache_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

TEST(DiskCache, ADamagedOrMisplacedEntryIsAMiss) {
  const test::ScratchFolder folder;
  const DiskCache cache(folder.path(), 1 << 20);
  cache.store(sha256("other"), "another object");
  const std::string other = read_bytes(cache_files(folder.path()).at(0), 1000);
  std::filesystem::remove_all(folder.path());

  const std::string key = sha256("key");
  cache.store(key, "an object");
  EXPECT_EQ(cache.find(key), "an object");
  const std::filesystem::path file = cache_files(folder.path()).at(0);
  const std::string whole = read_bytes(file, 1000);
  for (const std::string& damaged : {std::string(), whole.substr(0, 10), whole.substr(0, 70),
                                     whole + "x", whole.substr(0, 72) + "T", other}) {
    write_atomically(file, damaged);
    EXPECT_FALSE(cache.find(key));
  }
  cache.store(key, "an object");
  EXPECT_EQ(cache.find(key), "an object");
}

TEST(DiskCache, StaysWithinItsSize) {
  const test::ScratchFolder folder;
  const DiskCache cache(folder.path(), 1 << 20);
  for (int i = 0; i < 3000; ++i) cache.store(sha256(std::to_string(i)), std::string(1000, 'x'));
  std::uintmax_t total = 0;
  for (const auto& file : cache_files(folder.path())) total += std::filesystem::file_size(file);
  EXPECT_LE(total, 1U << 20);
  EXPECT_GT(total, 1U << 19);
}

TEST(DiskCache, AFolderThatCannotBeWrittenIsNoError) {
  const test::ScratchFolder folder;
  const DiskCache cache(folder.write("a file", ""), 1 << 20);
  cache.store(sha256("key"), "an object");
  EXPECT_FALSE(cache.find(sha256("key")));
}

TEST(DiskCache, IsKeyedByAllThatChangesTheCode) {
  const test::ScratchFolder folder;
  setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
  const Translation plain{.source = "__global__ void a() {}\n__global__ void b() {}\n",
                          .kernels = {{"a"}},
                          .target = cpu_target(64)};
  std::vector<Translation> changed(6, plain);
  changed[1].source += "\n";
  changed[2].defines["TILE"] = "2";
  changed[3].options.emplace_back("no-fma");
  changed[4].kernels[0].name = "b";
  changed[5].target = cpu_target(32);
  for (const Translation& translation : changed) {
    const Translated first = translate_with_cache(host_backend(), translation);
    const Translated second = translate_with_cache(host_backend(), translation);
    ASSERT_FALSE(first.binary.empty()) << first.log;
    EXPECT_EQ(first.binary, second.binary);
    EXPECT_EQ(first.symbols, second.symbols);
    EXPECT_EQ(first.resources.at(0).registers, second.resources.at(0).registers);
  }
  EXPECT_EQ(cache_files(folder.path() / "kbench").size(), changed.size());
}

}  // namespace
}  // namespace kbench
