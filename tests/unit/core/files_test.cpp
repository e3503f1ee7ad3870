#include "kbench/core/files.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "support/input_error.h"
#include "support/scratch_folder.h"

namespace kbench {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(Files, TextIsTheSameHoweverItWasSaved) {
  for (const std::string& saved :
       {"x\né\n"s, "x\né"s, "x\r\né\r\n"s, "x\ré\r"s, "\xEF\xBB\xBFx\né\n"s, "x\n\xE9\n"s,
        "\xFF\xFEx\0\r\0\n\0\xE9\0"s, "\xFE\xFF\0x\0\n\0\xE9"s, "x\0\n\0\xE9\0"s,
        "\xFF\xFE\0\0x\0\0\0\n\0\0\0\xE9\0\0\0"s}) {
    EXPECT_EQ(decode_text(saved, "f"), "x\né\n") << testing::PrintToString(saved);
  }
  EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8\x00\xDE"s, "f"), "\U0001F600\n");
  EXPECT_EQ(decode_text("\U0001F600€", "f"), "\U0001F600€\n");
}

TEST(Files, EachByteThatIsNotUtf8IsLatin1) {
  EXPECT_EQ(decode_text("€ \xE9 é \xE2\x82", "f"), "€ é é â\u0082\n");
  // An overlong form, a surrogate, and a number beyond Unicode.
  EXPECT_EQ(decode_text("\xC0\xAF \xED\xB0\xB0 \xF5\xB0\xB0\xB0", "f"), "À¯ í°° õ°°°\n");
}

TEST(Files, LongTextIsConvertedWhole) {
  std::string saved;
  std::string text;
  for (int i = 0; i < 30'000; ++i) {
    saved += "€\r\n";
    text += "€\n";
  }
  EXPECT_EQ(decode_text(saved + "\xEF\xBB\xBF\xE9", "f"), text + "é\n");
}

TEST(Files, WhatIsNotTextIsRefused) {
  EXPECT_THAT(test::input_error_of([] { decode_text("xy\nz\0"s, "f"); }),
              HasSubstr("f:2: this is not text"));
  EXPECT_THROW(decode_text("\xFF\xFEx", "f"), InputError);
  EXPECT_THROW(decode_text("\xFF\xFE\x01\xDE", "f"), InputError);
}

TEST(Files, ReadingNamesWhyItFailed) {
  const test::ScratchFolder folder;
  EXPECT_EQ(read_bytes(folder.write("four", "1234"), 4), "1234");
  ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  const std::vector<std::pair<std::string, std::string>> rows{{"four", "four: the file is larger"},
                                                              {"none", "none: no such file"},
                                                              {".", "a folder"},
                                                              {"pipe", "not a regular file"},
                                                              {"/dev/zero", "not a regular file"}};
  for (const auto& row : rows) {
    EXPECT_THAT(test::input_error_of([&] { read_bytes(folder.path() / row.first, 3); }),
                HasSubstr(row.second));
  }
}

TEST(Files, WritingReplacesTheFileAndLeavesNothingElse) {
  const test::ScratchFolder folder;
  const auto file = folder.path() / "new folder" / "file";
  write_atomically(file, "the first text");
  std::filesystem::create_symlink(file, folder.path() / "link");
  write_atomically(folder.path() / "link", "second", Durability::synced);
  EXPECT_EQ(read_bytes(file, 100), "second");
  EXPECT_THROW(write_atomically(file / "below", ""), MachineError);
  EXPECT_THROW(write_atomically(file.parent_path(), ""), MachineError);
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}), 3);
}

}  // namespace
}  // namespace kbench
