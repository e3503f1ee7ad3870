#pragma once

#include <pybind11/pybind11.h>
#include <torch/torch.h>

namespace py = pybind11;

namespace torch {
inline namespace kbench_stand_in {

template <class Function>
auto wrap_pybind_function(Function&& function) {
  return function;
}

}  // namespace kbench_stand_in
}  // namespace torch
