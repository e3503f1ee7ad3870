#include "fiber.h"

#include <ucontext.h>

#include <memory>
#include <utility>

namespace kbench::cpu {

#ifdef KBENCH_WITH_BOOST_CONTEXT

void Fiber::start(std::span<std::byte> stack, Body body) {
  namespace context = boost::context;
  struct Borrowed {
    void deallocate(context::stack_context& /*stack*/) noexcept {}
  };
  context::stack_context extent;
  extent.sp = stack.data() + stack.size();
  extent.size = stack.size();
  inside_ =
      context::fiber(std::allocator_arg, context::preallocated(extent.sp, extent.size, extent),
                     Borrowed{}, [this, body](context::fiber&& caller) {
                       outside_ = std::move(caller);
                       body();
                       return std::move(outside_);
                     });
  resume();
}

void Fiber::resume() { inside_ = std::move(inside_).resume(); }

void Fiber::suspend() { outside_ = std::move(outside_).resume(); }

#else

// swapcontext makes a system call each time, so a context serves only to get onto the stack.
void Fiber::start(std::span<std::byte> stack, Body body) {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = stack.data();
  context.uc_stack.ss_size = stack.size();
  context.uc_link = nullptr;
  makecontext(&context, body, 0);
  if (_setjmp(outside_) == 0) setcontext(&context);
}

void Fiber::resume() {
  if (_setjmp(outside_) == 0) _longjmp(inside_, 1);
}

void Fiber::suspend() {
  if (_setjmp(inside_) == 0) _longjmp(outside_, 1);
}

#endif

}  // namespace kbench::cpu
