#include "tensors/random.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Context.h>

#include "evaluator/natives.h"
#include "evaluator/run.h"

namespace kbench::python {
namespace {

void seed_generator(at::Generator generator, std::uint64_t seed) {
  const std::scoped_lock lock(generator.mutex());
  generator.set_current_seed(seed);
}

Object new_generator(const Objects& arguments) {
  const auto* named = arguments[0].as<at::Device>();
  const at::Device device = named != nullptr ? *named : Run::current().rules.device;
  if (device.is_cpu()) return at::detail::createCPUGenerator();
  const auto& hooks = at::globalContext().getAcceleratorHooksInterface(device.type());
  return hooks.getNewGenerator(device.index());
}

}  // namespace

void seed_generators(at::Device device, std::uint64_t seed) {
  for (const at::Device one : {at::Device(at::kCPU), device})
    seed_generator(at::globalContext().defaultGenerator(one), seed);
}

void add_random_natives(Natives& table) {
  table.add("torch._generator", 1, 1, new_generator);
  table.add("Generator.manual_seed", 2, 2, [](const Objects& a) {
    if (!a[0].is<at::Generator>()) refuse_type("a generator", a[0]);
    seed_generator(*a[0].as<at::Generator>(), static_cast<std::uint64_t>(to_int64(a[1])));
    return a[0];
  });
  table.add("torch.manual_seed", 1, 1, [](const Objects& a) {
    seed_generators(Run::current().rules.device, static_cast<std::uint64_t>(to_int64(a[0])));
    return at::detail::getDefaultCPUGenerator();
  });
}

}  // namespace kbench::python
