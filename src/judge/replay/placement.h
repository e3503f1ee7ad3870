#pragma once

#include <memory>
#include <vector>

#include "check/workspace.h"
#include "kbench/reference/library.h"

namespace kbench {

// Where each buffer lies while a call is replayed. A library's result is either copied to a buffer
// with guard bands, or borrowed: used where LibTorch put it, as the real program would.
class Placement {
 public:
  Placement(const Device& device, Workspace& workspace, const Candidate& candidate,
            const Call& call);

  // At first, every result that a kernel can reach is copied. These tell whether any of those
  // copies can be spared, and spare them from now on.
  [[nodiscard]] bool has_guards_to_drop() const;
  void drop_guards();

  [[nodiscard]] std::byte* address(const Place& place);
  // Its bytes, with the addresses in them.
  [[nodiscard]] std::string resolve(const Blob& blob);

  // Gives a result its place, which may queue a copy.
  void adopt(std::unique_ptr<LibraryTensor> tensor, const TensorPlace& result);
  // Lets go of the results that no later step uses. The `collect` steps count on from the others.
  void end_step(std::size_t step);
  // Queues copies of the borrowed outputs to their own buffers.
  void return_outputs();

 private:
  enum class Keeping { borrowed, guarded_at_first, own };
  struct Entry {
    Keeping keeping = Keeping::own;
    std::byte* data = nullptr;
    std::unique_ptr<LibraryTensor> tensor;  // These two while it is borrowed.
    const TensorLayout* layout = nullptr;
  };

  Workspace& workspace_;
  std::size_t first_scratch_;
  std::vector<Entry> entries_;
  std::vector<std::vector<std::size_t>> last_used_by_;  // Buffers, for each step.
};

}  // namespace kbench
