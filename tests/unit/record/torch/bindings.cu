// Each way to bind a function. Most of them say what they were given.
#include <pybind11/stl.h>
#include <torch/extension.h>

namespace bindings {

std::string scalars(int n, float real, bool flag) { return c10::str(n, ' ', real, ' ', flag); }
std::string pick(double) { return "real"; }
std::string pick(int64_t) { return "integer"; }

std::tuple<at::Tensor, at::Tensor, int64_t> optional(at::Tensor& x,
                                                     const c10::optional<at::Tensor>& bias,
                                                     at::IntArrayRef sizes) {
  return {x, bias.value_or(at::Tensor()), c10::multiply_integers(sizes)};
}

py::object objects(const py::object& bias, py::object stride, const py::dict& options) {
  py::list seen;
  seen.append(bias.is_none() ? -1 : bias.cast<at::Tensor>().numel());
  if (py::isinstance<py::int_>(stride)) stride = py::make_tuple(stride, stride);
  const auto pair = stride.cast<py::tuple>();
  TORCH_CHECK(py::reinterpret_borrow<py::sequence>(stride).size() == 2);
  seen.append(pair[0].cast<int>() * 10 + py::cast<int>(pair[py::len(pair) - 1]));
  for (const auto item : options) seen.append(std::string(py::str(item.first)));
  py::dict result;
  result["seen"] = seen;
  result[py::str("eps")] = options.contains("eps") ? options["eps"].cast<double>() : 0.0;
  return result;
}

at::Tensor scale(const at::Tensor& x, double factor, int64_t times) {
  TORCH_CHECK(factor == 0.5 && times == 3, "given ", factor, " and ", times);
  return x;
}
at::Tensor on_cpu(const at::Tensor&, double, int64_t) { AT_ERROR("the CPU's kernel"); }

}  // namespace bindings

TORCH_LIBRARY_IMPL(sample, CUDA, m) { m.impl("scale", TORCH_FN(bindings::scale)); }
TORCH_LIBRARY(sample, m) {
  m.def("scale(Tensor x, float factor=5e-1, *, int times=3) -> Tensor");
  m.impl("scale", torch::kCPU, &bindings::on_cpu);
}
TORCH_LIBRARY_FRAGMENT(sample, m) {
  m.def("count", [](at::TensorList all) { return static_cast<int64_t>(all.size()); });
}

PYBIND11_MODULE(bindings, m) {
  using namespace bindings;
  using namespace pybind11::literals;
  m.doc() = "Bindings";
  m.def("scalars", &scalars, "Numbers", py::arg("n"), py::arg("real") = 0.5, "flag"_a = false);
  m.def("pick", py::overload_cast<double>(&pick));
  m.def("pick", py::overload_cast<int64_t>(&pick), py::call_guard<py::gil_scoped_release>());
  m.def("optional", torch::wrap_pybind_function(optional), "optional");
  m.def("objects", objects);
  m.def("lists", [](std::vector<at::Tensor> all, std::array<int, 2> pair, const std::string& text) {
    return std::make_pair(all, std::vector<std::string>(pair[1], text));
  });
  m.def("nothing", [] {});
}
