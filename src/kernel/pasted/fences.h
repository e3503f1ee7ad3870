#pragma once

#include <string>

namespace kbench {

// Of a reply in Markdown, the candidate's block with every other line blanked. Any other text stays
// as it is. Throws InputError if there is no such block, or several.
std::string code_of_reply(std::string text, const std::string& path);

}  // namespace kbench
