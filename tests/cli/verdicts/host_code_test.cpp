#include "trials.h"

namespace kbench::test {
namespace {

// out = x * w. A trial is the body of forward(), where RUN(a, b, c) launches c = a * b.
Subject weighing_extension() {
  Subject subject = weighting();
  subject.frame = R"(
#include <torch/extension.h>
#include <cuda.h>
#include <cuda_runtime.h>
template <class T> __global__ void weigh(const T* x, const T* w, T* out, long n) {
  const long i = blockIdx.x * 64L + threadIdx.x;
  if (i < n) out[i] = x[i] * w[i];
}
#define F(t) (t).data_ptr<float>()
#define RUN(a, b, c) weigh<float><<<blocks, 64>>>(a, b, c, n)
torch::Tensor forward(torch::Tensor x, torch::Tensor w) {
  const long n = x.numel();
  const int blocks = (n + 63) / 64;
  auto out = torch::empty_like(x);
  BODY
  return out;
}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
)";
  return subject;
}

json try_extensions(const std::string& device, const std::vector<Trial>& trials,
                    const Words& flags = {}) {
  return try_kernels(run_on(device) + flags, weighing_extension(), trials);
}

constexpr const char* kAccumulate =
    "__global__ void add(const float* x, const float* w, float* out, long n) {"
    "  const long i = blockIdx.x * 64L + threadIdx.x; if (i < n) out[i] += x[i] * w[i]; }";
constexpr const char* kScaleBySymbol =
    "__constant__ float factor[2];"
    "__global__ void scale(float* y, long n) {"
    "  const long i = blockIdx.x * 64L + threadIdx.x; if (i < n) y[i] *= factor[1]; }";

KBENCH_ON_EACH_DEVICE(HostCode);

TEST_P(HostCode, WhatRealFilesUsePasses) {
  try_extensions(
      GetParam(),
      {{R"(TORCH_CHECK(x.is_cuda() && x.is_contiguous(), "x is ", x.sizes());
           AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "weigh", [&] {
             weigh<<<blocks, 64>>>(x.data_ptr<scalar_t>(), w.data_ptr<scalar_t>(),
                                   out.data_ptr<scalar_t>(), n);
           });
           cudaDeviceSynchronize();)",
        "passed"},
       {"out = torch::zeros({n}, x.options()); add<<<blocks, 64>>>(F(x), F(w), F(out), n);",
        "passed", "", kAccumulate},
       {R"(cudaStream_t own; cudaStreamCreate(&own);
           float* t; cudaMalloc(&t, n * 4);
           weigh<float><<<blocks, 64, 0, own>>>(F(x), F(w), t, n);
           cudaMemcpyAsync(F(out), t, n * 4, cudaMemcpyDeviceToDevice, own);
           cudaStreamSynchronize(own); cudaFree(t);)",
        "passed"},
       {R"(const float one[] = {7, 1}; cudaMemcpyToSymbol(factor, one, sizeof one);
           RUN(F(x), F(w), F(out)); scale<<<blocks, 64>>>(F(out), n);)",
        "passed", "", kScaleBySymbol},
       {"packed<<<blocks, 64>>>({F(x), F(w), F(out), (int)n}, make_float2(3, 1));", "passed", "",
        "struct P { const float *x, *w; float* out; int n; };"
        "__global__ void packed(P p, float2 f) { const int i = blockIdx.x * 64 + threadIdx.x;"
        "  if (i < p.n) p.out[i] = p.x[i] * p.w[i] * f.y; }"},
       {"auto wide = torch::empty({n, 2}, x.options()); RUN(F(x), F(w), F(out));"
        "wide.select(1, 1).copy_(out); out = wide.select(1, 1);",
        "passed"}});
}

TEST_P(HostCode, AtenCallsAreReplayedAndMustNotDoAllTheWork) {
  const json results = try_extensions(
      GetParam(),
      {{"auto half = x * 0.5; RUN(F(half), F(w), F(out)); out = at::add(out, out);", "passed"},
       {"out = x * w;", "library_only"},
       {"RUN(F(x), F(w), F(out)); out = torch::mul(x, w);", "library_only"},
       {"out = x + w;", "wrong"},
       {"out = at::mm(x, w);", "launch_error", "hip:[0-9]+: .*matrix"},
       {"auto t = x * 1; RUN(F(x), F(w), F(t)); RUN(F(x), F(w), F(t) + 1); out = t + 0;",
        "wrong"}});
  EXPECT_EQ(results.at(0).at("library_ops"), json::array({"aten::add", "aten::mul"}));
}

// Each goes a long way round to the same values.
TEST_P(HostCode, IndexingHostTensorsAndOperatorsKeepTheirValues) {
  try_extensions(GetParam(), {{R"(using namespace torch::indexing;
                      std::vector<int64_t> order(n);
                      std::iota(order.rbegin(), order.rend(), 0);
                      const auto back = torch::tensor(order, x.device());
                      auto rows = torch::zeros({2, n}, x.options());
                      rows.index_put_({1, back}, x.view({1, -1}));
                      auto same = rows.index({"...", back}).sum(0).contiguous();
                      auto minus = torch::empty_like(w);
                      at::mul_out(minus, 0 - w, torch::tensor(1.0));
                      auto signs = torch::empty({n, 2}, x.options());
                      signs.copy_(torch::tensor({5, -1}));
                      minus *= signs.index({Slice(), -1});
                      same.resize_({n + 3});
                      RUN(F(same), F(minus), F(out));
                      out = torch::from_blob(F(out), {1, n}, x.options()).clone().squeeze_(0);)",
                               "passed"},
                              {R"(auto table = torch::zeros({(1 << 18) + 1});
                      table[-1] = 1;
                      RUN(F(x), F(w), F(out));
                      out /= table.cuda()[-1];)",
                               "passed"}});
}

TEST_P(HostCode, NothingIsCarriedFromOneCallToTheNextButAWorkspace) {
  try_extensions(
      GetParam(),
      {{"static auto t = torch::empty_like(x); RUN(F(x), F(w), F(t)); out = t;", "passed"},
       {"static auto t = torch::zeros_like(x); add<<<blocks, 64>>>(F(x), F(w), F(t), n); out = t;",
        "wrong", "second call", kAccumulate},
       {"static auto first = x; RUN(F(first), F(w), F(out));", "wrong", "second call"},
       {"static int calls; if (calls++ == 0) RUN(F(x), F(w), F(out));", "wrong", "second call"},
       {"static int calls; if (calls++ == 1) RUN(F(x), F(w), F(out));", "wrong"},
       {"add<<<blocks, 64>>>(F(x), F(w), F(out), n);", "wrong", "", kAccumulate}});
}

TEST_P(HostCode, ChangesAnInputOnlyIfAllowed) {
  const char* in_place = "RUN(F(x), F(w), F(x)); out = x;";
  try_extensions(GetParam(), {{in_place, "wrong", "--allow-in-place"}});
  try_extensions(GetParam(), {{in_place, "passed"}}, {"--allow-in-place"});
}

TEST(HostCodeOutcomes, EachNamesItsCauseAndLine) {
  const std::string here = "hip:17(:[0-9]+)?: .*";
  try_extensions(
      "cpu",
      {{R"(TORCH_CHECK(n % 4 == 0, "n is ", n); RUN(F(x), F(w), F(out));)", "launch_error",
        here + "n is 131"},
       {R"(throw std::runtime_error("no luck");)", "launch_error", here + "no luck"},
       {"x.data_ptr<int>();", "launch_error", here + "Int"},
       {"weigh<float><<<1, 2048>>>(F(x), F(w), F(out), n);", "launch_error", here + "2048"},
       {"cudaMemset(F(out), 0, 8 * n);", "launch_error", here + "do not lie within"},
       {"out = out.slice(0, 1);", "wrong", "returns fp32 .4095. for out"},
       {"F(out)[0] = F(x)[0];", "crashed", here},
       {"if (x.max().item<float>() > 0) RUN(F(x), F(w), F(out));", "unsupported", here + "item"},
       {"float y; cudaMemcpy(&y, F(x), 4, cudaMemcpyDeviceToHost);", "unsupported",
        here + "cudaMemcpy"},
       {"cublasHandle_t h; cublasCreate(&h); float two = 2; cublasSscal(h, n, &two, F(out), 1);",
        "unsupported", "cublasSscal", "#include <cublas_v2.h>"},
       {"out = at::special_bessel_j0(x);", "unsupported", here + "special_bessel_j0"},
       {"out = x.no_such_method();", "compile_error", here + "no_such_method"}});
}

TEST(HostCodePragmas, TuneBothHalvesAndSetOptions) {
  const char* body = "weigh<float><<<(n + 63) / 64, THREADS>>>(F(x), F(w), F(out), n);";
  const char* tuned = "#pragma kbench tune THREADS 64 32\n#pragma kbench option fast-math";
  const json results =
      try_extensions("cpu", {{body, "passed", "", tuned},
                             {"", "compile_error", "hip:2: .*quick", "#pragma kbench option quick"},
                             {"", "compile_error", "hip:2: .*only", "#pragma kbench zero out"}});
  EXPECT_EQ(results.at(0).at("defines").at("THREADS"), "64");
  try_extensions("cpu", {{body, "wrong", "", tuned}}, {"--define", "THREADS=32"});
}

TEST(HostCodeOutcomes, AHangCostsOnlyItsOwnResult) {
  try_extensions("cpu",
                 {{"for (volatile int on = 1; on;) {}", "timeout", "host code"},
                  {"RUN(F(x), F(w), F(out));", "passed"}},
                 {"--timeout", "5"});
}

constexpr const char* kTwoEntries = R"(
#include <torch/extension.h>
__global__ void weigh(const float* x, const float* w, float* out, float scale, long n) {
  const long i = blockIdx.x * 64L + threadIdx.x;
  if (i < n) out[i] = x[i] * w[i] * scale;
}
void into(torch::Tensor x, torch::Tensor w, torch::Tensor out, long N) {
  weigh<<<(N + 63) / 64, 64>>>(x.data_ptr<float>(), w.data_ptr<float>(), out.data_ptr<float>(), 1, N);
}
torch::Tensor scaled(torch::Tensor w, py::object bias, std::vector<int64_t> by, torch::Tensor x) {
  TORCH_CHECK(bias.is_none());
  auto out = torch::empty_like(x);
  weigh<<<(x.numel() + 63) / 64, 64>>>(x.data_ptr<float>(), w.data_ptr<float>(),
                                       out.data_ptr<float>(), by[1], x.numel());
  return out;
}
BODY
)";

TEST(HostCodeEntry, IsFoundByItsNameOrAsTheOnlyOne) {
  Subject subject = weighting();
  subject.frame = kTwoEntries;
  const std::string both =
      R"(PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("a", &into); m.def("b", &scaled); })";
  try_kernels(run_on("cpu"), subject,
              {{R"(TORCH_LIBRARY(mine, m) { m.def("into", &into); })", "passed"},
               {R"(PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
                     m.def("f", [](torch::Tensor x) { return x; });
                     m.def("f", &into, py::arg("x"), py::arg("w"), py::arg("out"), py::arg("N"));
                   })",
                "passed"},
               {both, "compile_error", "--call must name .* a, b"},
               {R"(PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &scaled); })",
                "launch_error"},
               {"", "compile_error", "PYBIND11_MODULE"}});
  try_kernels(run_on("cpu") + Words{"--call", "b(w, None, [N, 1], x)"}, subject,
              {{both, "passed"}});
  try_kernels(run_on("cpu") + Words{"--call", "b(w, None, [1, 1], y)"}, subject,
              {{both, "task_error", "--call.*'y'"}});
  subject.config += "call: b(w, None, [N, 2], x)\n";
  try_kernels(run_on("cpu"), subject, {{both, "wrong"}});
}

}  // namespace
}  // namespace kbench::test
