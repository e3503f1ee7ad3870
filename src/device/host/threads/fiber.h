#pragma once

#include <cstddef>
#include <span>

#ifdef KBENCH_WITH_BOOST_CONTEXT
#include <boost/context/fiber.hpp>
#else
#include <csetjmp>
#endif

namespace kbench::cpu {

// A function with a stack of its own that can be suspended. It never returns, and so a started
// fiber must not be destroyed or moved. Nothing here allocates.
class Fiber {
 public:
  using Body = void (*)();

  // Runs `body` until it first suspends.
  void start(std::span<std::byte> stack, Body body);
  void resume();
  void suspend();

 private:
#ifdef KBENCH_WITH_BOOST_CONTEXT
  boost::context::fiber inside_;
  boost::context::fiber outside_;
#else
  std::jmp_buf inside_;
  std::jmp_buf outside_;
#endif
};

}  // namespace kbench::cpu
