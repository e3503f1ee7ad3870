#include "kbench/reference/attention.h"

#include <ATen/record_function.h>
#include <c10/util/ScopeExit.h>

#include <set>

namespace kbench {
namespace {

// LibTorch's callbacks are plain functions.
thread_local std::set<std::string> seen_backends;

std::unique_ptr<at::ObserverContext> note_backend(const at::RecordFunction& call) {
  const std::string_view name = call.name();
  if (!name.starts_with("aten::_scaled_dot_product_")) return nullptr;
  for (const char* backend : {"cudnn", "efficient", "flash", "math"}) {
    if (name.find(backend) != std::string_view::npos) seen_backends.insert(backend);
  }
  return nullptr;
}

}  // namespace

std::vector<std::string> attention_backends_of(const std::function<void()>& work) {
  seen_backends.clear();
  const at::CallbackHandle watch = at::addThreadLocalCallback(
      at::RecordFunctionCallback(note_backend).scopes({at::RecordScope::FUNCTION}));
  const auto stop = c10::make_scope_exit([watch] { at::removeCallback(watch); });
  work();
  return {seen_backends.begin(), seen_backends.end()};
}

}  // namespace kbench
