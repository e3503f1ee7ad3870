#include <dlfcn.h>
#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>

#include "host_call.h"
#include "kbench/core/error.h"
#include "kbench/reference/jitter.h"

namespace kbench::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

TEST(Call, OutputsAreContiguousAlignedAndApartFromInputs) {
  HostCall host;
  EXPECT_NE(host.call(forward_with("return x"))->views()[0].data, host.x.data());
  const auto shifted = host.call(forward_with("return torch.cat([x, x])[1:5]"));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(shifted->views()[0].data) % 16, 0U);
  host.which.outputs[0].shape = {2, 2};
  EXPECT_THAT(host.result(forward_with("return (x + 0).view(2, 2).T")), ElementsAre(-1, 1, 0, 2));
}

TEST(Call, NoticesWritesToInputs) {
  for (const auto& [body, writes] : std::vector<std::pair<std::string, bool>>{
           {"return F.relu(x + 1, inplace=True)", false},
           {"return F.relu(x, inplace=True)", true},
           {"x[1:] += 1\n  return x", true},
           {"return x.data.add_(1)", true},
           {"return F.batch_norm(torch.ones(2, 4), x, x + 2)", false},
           {"return F.batch_norm(torch.ones(2, 4), x, x + 2, training=True)", true},
       }) {
    EXPECT_EQ(HostCall().call(forward_with(body))->changed_inputs(), writes) << body;
  }
}

TEST(Call, InFp64EveryFloatIsADouble) {
  for (const std::string one : {"x[2]", "x[2].float()", "x[2].to(torch.float32)", "torch.ones(1)",
                                "torch.tensor([1.0])", "torch.ones(1, dtype=torch.float)"}) {
    const std::string source = forward_with("return (" + one + " / 3).expand(4)");
    EXPECT_THAT(HostCall().result<double>(source, Widening::to_fp64), Each(1.0 / 3)) << one;
    EXPECT_THAT(HostCall().result(source), Each(1.0F / 3)) << one;
  }
}

TEST(Call, WideningKeepsExplicitHalfCastsAndWidensTheOutput) {
  HostCall host;
  host.x = {0, 0};
  host.which.inputs[0].dtype = host.which.outputs[0].dtype = DType::fp16;
  EXPECT_THAT(host.result(forward_with("return x + 2049"), Widening::to_fp32), Each(2049));
  EXPECT_THAT(host.result(forward_with("return (x + 2049).half()"), Widening::to_fp32), Each(2048));
  EXPECT_EQ(host.call(forward_with("return x + 1"))->views()[0].dtype, DType::fp16);
}

TEST(Call, WideningKeepsTheBitsThatAViewReinterprets) {
  HostCall host;
  const std::string negated = forward_with("return (x.view(torch.int32) ^ -2**31).view(x.dtype)");
  EXPECT_THAT(host.result<double>(negated, Widening::to_fp64), ElementsAre(1, 0, -1, -2));
  host.x = {0, 0};
  host.which.inputs[0].dtype = host.which.outputs[0].dtype = DType::fp16;
  const std::string bits = forward_with("return (x + 1).view(torch.int16).to(x.dtype)");
  EXPECT_THAT(host.result(bits, Widening::to_fp32), Each(0x3C00));
}

TEST(Call, WideningKeepsWhatAReferenceSeesOfItsDtypes) {
  HostCall host;
  host.x = {0, 0};
  host.which.inputs[0].dtype = host.which.outputs[0].dtype = DType::fp16;
  // fp16 cannot hold 2049, so the sums show that the arithmetic is still widened.
  for (const auto& [body, expected] : std::vector<std::pair<std::string, float>>{
           {"return x + 2049 + torch.finfo(x.dtype).eps", 2049 + 0x1p-10F},
           {"return x + 2049 + torch.finfo(x.float().dtype).bits", 2081},
           {"return x + (2049 if x.dtype == torch.float16 else 0)", 2049},
           {"return x + {torch.float32: 0, torch.float16: 2049}[x.dtype]", 2049},
           {"return x + 2047 + x.element_size()", 2049},
           {"return x + 1 + (x.half() if x.dtype is torch.half else x) @ x", 1},
       }) {
    EXPECT_THAT(host.result(forward_with(body), Widening::to_fp32), Each(expected)) << body;
  }
}

TEST(Call, AJitteredCallSeesTheTasksOwnTypesToo) {
  HostCall host;
  host.x = {0, 0};
  host.which.inputs[0].dtype = host.which.outputs[0].dtype = DType::fp16;
  const std::vector<TensorView> inputs{{host.x.data(), DType::fp16, {4}}};
  for (const std::string body :
       {"return x + torch.finfo(x.dtype).bits", "return x + 16 + x.view(torch.int16)"}) {
    Reference reference(forward_with(body), "reference.py");
    const auto outputs =
        call_with_jitter(reference, host.which, inputs, Widening::to_fp32, Unrounded{}, 1);
    EXPECT_EQ(static_cast<const float*>(outputs->views()[0].data)[3], 16) << body;
  }
}

TEST(Call, AFailedAllocationIsOutOfMemory) {
  EXPECT_THROW(HostCall().call(forward_with("return torch.empty(1 << 58)")), OutOfMemory);
}

TEST(Torch, ReplacesNoPartOfTheStandardLibrary) {
  using RemoveAll = std::uintmax_t (*)(const std::filesystem::path&, std::error_code&);
  const RemoveAll remove_all = &std::filesystem::remove_all;
  Dl_info provider{};
  ASSERT_NE(dladdr(reinterpret_cast<void*>(remove_all), &provider), 0);
  EXPECT_THAT(provider.dli_fname, ::testing::HasSubstr("libstdc++"));
}

TEST(Torch, DescribingAndWarmingUpStartNoThread) {
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto before = threads();
  const TorchInfo info = describe_torch();
  warm_up_torch();
  EXPECT_EQ(threads(), before);
  EXPECT_THAT(info.version, ::testing::StartsWith("2."));
  EXPECT_TRUE(std::filesystem::exists(info.path + "/libtorch_cpu.so")) << info.path;
}

}  // namespace
}  // namespace kbench::test
