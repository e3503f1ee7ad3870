// Functions that check what PyTorch's tensors say. `x` is a contiguous float tensor of [2, 3, 4].
#include <ATen/AccumulateType.h>
#include <ATen/OpMathType.h>
#include <ATen/ceil_div.h>
#include <torch/extension.h>

using torch::Tensor;
using Shape = std::vector<int64_t>;

#define HOLDS(...) TORCH_CHECK((__VA_ARGS__))
#define LAID_OUT(tensor, text) \
  TORCH_CHECK_EQ(c10::str((tensor).sizes(), (tensor).strides()), std::string(text))

void metadata(const Tensor& x) {
  HOLDS(x.defined() && x.dim() == 3 && x.ndimension() == 3 && x.numel() == 24 && x.nbytes() == 96);
  HOLDS(x.size(-1) == 4 && x.stride(0) == 12 && x.element_size() == 4 && x.itemsize() == 4);
  HOLDS(x.sizes() == Shape{2, 3, 4} && x.sizes().slice(1).front() == 3 && x.sizes().back() == 4);
  HOLDS(x.dtype() == torch::kFloat32 && at::kFloat == x.dtype() && x.dtype() != torch::kF16);
  HOLDS(x.dtype().Match<float>() && x.type().scalarType() == x.scalar_type());
  HOLDS(x.is_floating_point() && !x.is_complex() && !x.is_sparse() && !x.requires_grad());
  HOLDS(x.is_cuda() == x.device().is_cuda() && x.is_cuda() == x.type().is_cuda() && !x.is_hip());
  HOLDS(x.options().device() == x.device() && at::device_of(x) == x.device());
  HOLDS(x.data_ptr() == x.data_ptr<float>() && x.const_data_ptr<float>() == x.data<float>());
  HOLDS(x.mutable_data_ptr<float>() + 16 == x[1][1].data_ptr<float>());
  HOLDS(x.contiguous().is_same(x) && x.to(torch::kFloat).is_same(x) && x.to(x.device()).is_same(x));
  HOLDS(x.detach().is_alias_of(x) && !x.clone().is_alias_of(x));
  HOLDS(c10::str(x.sizes(), x.scalar_type(), x.dtype(), Shape{1, 2}) == "[2, 3, 4]Floatfloat1 2");
  HOLDS(torch::CUDA(at::kFloat).is_cuda());
  HOLDS(torch::Device("cuda:0") == torch::Device(torch::kCUDA, 0));

  const Tensor none;
  HOLDS(!none.defined() && none.numel() == 0 && none.dim() == 1 && !none.is_cuda());
  HOLDS(!none.contiguous().defined() && x.new_empty({0, 3}).data_ptr<float>() == nullptr);

  const Tensor turned = x.transpose(0, 2);
  const auto packed = turned.packed_accessor32<float, 3>();
  HOLDS(packed.size(0) == 4 && packed.stride(2) == 12 && packed.data() == x.data_ptr());
  static_assert(sizeof packed == 32 && sizeof(torch::PackedTensorAccessor64<double, 2>) == 40);

  const torch::NoGradGuard no_grad;
  const c10::DeviceGuard guard(x.device());
  const c10::OptionalDeviceGuard other_guard(at::device_of(x));
  int64_t sum = 0;
  for (const auto dim : c10::irange(1, x.dim())) sum += x.size(dim);
  HOLDS(sum == 7 && at::ceil_div(7, 2) == 4 && c10::multiply_integers(x.sizes()) == 24);
}

void layouts(const Tensor& x) {
  const Tensor last = torch::empty({2, 3, 4, 5}, x.options(), at::MemoryFormat::ChannelsLast);
  LAID_OUT(last, "[2, 3, 4, 5][60, 1, 15, 3]");
  HOLDS(!last.is_contiguous() && last.is_contiguous(at::MemoryFormat::ChannelsLast));
  LAID_OUT(last.clone(), "[2, 3, 4, 5][60, 1, 15, 3]");
  LAID_OUT(last.contiguous(), "[2, 3, 4, 5][60, 20, 5, 1]");
  LAID_OUT(torch::empty_like(x.permute({2, 0, 1})), "[4, 2, 3][1, 12, 4]");
  LAID_OUT(torch::zeros_like(x.transpose(0, 2).narrow(0, 0, 2)), "[2, 3, 2][1, 2, 6]");
  LAID_OUT(torch::ones_like(x.mT(), at::MemoryFormat::Contiguous), "[2, 4, 3][12, 3, 1]");
  LAID_OUT(x.mT().to(torch::kHalf), "[2, 4, 3][12, 1, 4]");
  LAID_OUT(x.new_zeros({2, 0, 3}), "[2, 0, 3][3, 3, 1]");
  LAID_OUT(x.view({-1, 4}).t(), "[4, 6][1, 4]");
  LAID_OUT(x.clone().unsqueeze_(0).transpose_(1, 3).squeeze_(0), "[4, 3, 2][1, 4, 12]");
  LAID_OUT(x.clone().resize_({5, 5}), "[5, 5][5, 1]");
  LAID_OUT(x.clone().resize_({5}), "[5][1]");
  LAID_OUT(torch::from_blob(x.data_ptr<float>() + 4, {2, 2}, x.options()).t(), "[2, 2][1, 2]");
  HOLDS(torch::full({1}, 2, x.device()).dtype() == torch::kInt64);
  HOLDS(torch::full({1}, 2.0, torch::device(x.device())).dtype() == torch::kFloat32);
  HOLDS(torch::ones(3, x.options().dtype<int>()).dtype() == torch::kInt32);

  using namespace torch::indexing;
  LAID_OUT(x.index({1, Slice(None, None, 2), None}), "[2, 1, 4][8, 4, 1]");
  HOLDS(x.index({"...", Slice(-2)}).storage_offset() == 2);
  HOLDS(x.index({Ellipsis, torch::tensor({0, 3})}).sizes() == Shape{2, 3, 2});
  x.clone().index_put_({Slice(), 0}, 1.5).index_put_({torch::tensor({1})}, x[0]);
}

void operators(const Tensor& x) {
  HOLDS(x.sum().dim() == 0 && x.sum(1).sizes() == Shape{2, 4});
  HOLDS(x.mean({2, 0}, true).sizes() == Shape{1, 3, 1} && x.sum(Shape{0, 1}).numel() == 4);
  HOLDS(x.std(1).sizes() == Shape{2, 4} && x.var(false).dim() == 0);
  HOLDS(x.var({2}, false, true).sizes() == Shape{2, 3, 1});
  const auto [values, places] = torch::max(x, 2);
  HOLDS(values.sizes() == Shape{2, 3} && places.scalar_type() == torch::kLong);
  HOLDS(torch::cat({x, x}, 1).size(1) == 6 && torch::stack(x.chunk(2, 2)).size(0) == 2);
  HOLDS((1 - x / 2 * x + -x).dtype() == at::kFloat && (0.5 < x).dtype() == at::kBool);
  HOLDS((x * torch::tensor(2.0)).device() == x.device());
  HOLDS(torch::where(x > 0, x, 0.0).clamp(c10::nullopt, INFINITY).relu_().numel() == 24);
  HOLDS(torch::div(x, 2, "floor").numel() == 24 && torch::gelu(x, "tanh").numel() == 24);
  HOLDS(torch::einsum("abc,abd->cd", {x, x}).sizes() == Shape{4, 4});
  HOLDS(torch::arange(1, 7, 2, x.options()).numel() == 3);
  const Tensor weight = x.new_ones({5, 3, 2});
  HOLDS(torch::conv1d(x, weight, {}, 2, 1).sizes() == Shape{2, 5, 3});
  HOLDS(torch::conv1d(x, weight, Tensor(), 1, "valid").sizes() == Shape{2, 5, 3});
  HOLDS(torch::max_pool2d(x, {2, 2}).sizes() == Shape{2, 1, 2});
  HOLDS(torch::layer_norm(x, {4}).softmax(-1).numel() == 24);
  Tensor product = x.new_empty({2, 3, 3});
  HOLDS(at::bmm_out(product, x, x.mT()).is_same(product));
  product += 1;
  product[0] = product[1];
  product[1][1] = 7;
}

void host_values(const Tensor& x) {
  const Tensor table = torch::tensor({{1, 2}, {3, 4}});
  HOLDS(table.is_cpu() && table.dtype() == torch::kLong && table[1][0].item<int>() == 3);
  HOLDS(torch::tensor(std::vector<double>{0.5}).dtype() == torch::kFloat);
  HOLDS(torch::tensor(x.sizes(), torch::kInt).data_ptr<int>()[2] == 4);
  float numbers[]{1, 2, 3, 4, 5, 6};
  const Tensor blob = torch::from_blob(numbers, {6}).view({-1, 3});
  blob.accessor<float, 2>()[1][0] = 9;
  blob[0] = 0.25;
  HOLDS(numbers[3] == 9 && numbers[2] == 0.25f);
  HOLDS(blob.to(torch::kDouble).clone().data_ptr<double>()[5] == 6);
}

void element_types(const Tensor& x) {
  HOLDS(at::Half(1.0f).x == 0x3C00 && at::Half(-65519.0f).x == 0xFBFF && at::Half(0.0f).x == 0);
  HOLDS(at::Half(65520.0f).x == 0x7C00 && at::Half(2049.0f).x == 0x6800);
  HOLDS(at::Half(6e-8f).x == 1 && float(at::Half(1, at::Half::from_bits())) == 0x1p-24f);
  HOLDS(at::BFloat16(257.0f).x == 0x4380 && at::BFloat16(259.0f).x == 0x4382);
  HOLDS(std::isnan(float(at::Half(NAN))) && std::isinf(float(at::BFloat16(INFINITY))));
  HOLDS(at::Half(2) * at::Half(3) + 1 == 7 && at::BFloat16(1) / 4.0 == 0.25);
  HOLDS(std::numeric_limits<at::Half>::lowest() == -65504);
  HOLDS(std::numeric_limits<at::BFloat16>::epsilon() == 0x1p-7f);
  static_assert(std::is_same_v<at::acc_type<at::Half, true>, float>);
  static_assert(std::is_same_v<at::acc_type<float, false>, double>);
  static_assert(std::is_same_v<at::acc_type<int, true>, int64_t>);
  static_assert(std::is_same_v<at::opmath_type<at::BFloat16>, float>);

  const auto size = [] { return size_t{0}; };
  HOLDS(AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "a", [] { return sizeof(scalar_t); }) == 4);
  HOLDS(AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, at::kBFloat16, "b",
                                        ([] { return sizeof(scalar_t); })) == 2);
  HOLDS(AT_DISPATCH_ALL_TYPES_AND(at::kBool, at::kLong, "c", [] { return sizeof(scalar_t); }) == 8);
  HOLDS(AT_DISPATCH_INDEX_TYPES(at::kInt, "d", [] { return sizeof(index_t); }) == 4);
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(at::kHalf, "e", size);
  AT_DISPATCH_INTEGRAL_TYPES(at::kShort, "f", size);
  AT_DISPATCH_SWITCH(at::kByte, "g", AT_DISPATCH_CASE(at::kByte, size));
}

Tensor steps(const Tensor& x) {
  Tensor out = torch::zeros({2, 3, 4}, x.options());
  out.copy_(x.contiguous());
  out.fill_(-0.0);
  out.select(2, 0).zero_();
  out[0][0].copy_(torch::tensor({1.0, 2.0, 3.0, 4.0}));
  torch::ones({1 << 10}, torch::kByte).to(x.device());
  return out.mT().contiguous().to(torch::kHalf);
}

// Each case is on one line.
// clang-format off
void fail(const Tensor& x, const std::string& how) {
  if (how == "check") TORCH_CHECK(x.dim() == 2, "x has ", x.dim(), " dims: ", x.sizes());
  if (how == "bare") AT_ASSERTM(x.dim() == 2);
  if (how == "throw") throw std::invalid_argument("no \xff");
  if (how == "type") x.data_ptr<double>();
  if (how == "dim") x.size(3);
  if (how == "negative") torch::empty({-1, 2}, x.options());
  if (how == "undefined") Tensor().data_ptr();
  if (how == "accessor") x.packed_accessor64<float, 2>();
  if (how == "dispatch") AT_DISPATCH_INTEGRAL_TYPES(x.scalar_type(), "count", [] {});
  if (how == "op") x.view({5, 5});
  if (how == "devices") x + torch::ones({4});
  if (how == "blob") torch::from_blob(new float[2], {2}, x.options());
  if (how == "cast") py::cast(1.5).cast<int>();
  if (how == "caught") try { x.view({5}); } catch (const c10::Error&) { AT_ERROR("caught ", 1); }
  if (how == "item") x.sum().item<float>();
  if (how == "cpu") x.cpu();
  if (how == "print") std::cout << x;
  if (how == "equal") torch::equal(x, x);
  if (how == "on_cpu") torch::ones({4}).exp();
  if (how == "python") py::cast(x).attr("grad").is_none();
}
// clang-format on

#if __has_include(<cuda_runtime.h>)
#include <cuda.h>
#include <cuda_runtime.h>

void with_the_runtime(const Tensor& x, const float (&symbol)[4]) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  float* scratch = nullptr;
  cudaMalloc(&scratch, x.nbytes());
  cudaMemcpyToSymbol(symbol, x.data_ptr(), sizeof symbol, 0, cudaMemcpyDeviceToDevice);
  TORCH_CHECK(cudaDeviceSynchronize() == cudaSuccess, cudaGetErrorString(cudaGetLastError()));
  torch::cuda::synchronize();
}
#endif

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("metadata", metadata).def("layouts", layouts).def("operators", operators);
  m.def("host_values", host_values).def("element_types", element_types);
  m.def("steps", steps).def("fail", fail);
}
