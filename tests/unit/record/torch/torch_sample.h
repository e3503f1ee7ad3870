#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build/extension.h"
#include "kbench/core/file_source.h"
#include "kbench/core/files.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/record/host_process.h"
#include "kbench/reference/library.h"

namespace kbench::test {

// A sample's host half in a real sandbox. Its requests are noted, and LibTorch answers for ATen.
class TorchSample {
 public:
  using Json = nlohmann::json;

  static Extension build(const std::string& text, bool is_launcher = false) {
    FileSource files;
    const ExtensionSource source{.name = "sample",
                                 .units = {{parse_source_unit(text, "k.cu", {}, files).source}},
                                 .is_launcher = is_launcher};
    return build_extension(source, cpu_target(64), [](const auto& work) { work(); });
  }
  static std::string text_of(const std::string& name) {
    return read_text(KBENCH_SOURCE_DIR "/tests/unit/record/torch/" + name, 1 << 20);
  }

  explicit TorchSample(Extension extension) : extension_(std::move(extension)) {
    if (extension_.failure) throw std::runtime_error(extension_.failure->message);
    std::string binary;
    for (const char byte : extension_.host_half)
      binary += fmt::format("{:02x}", std::uint8_t(byte));
    command({{"command", "start"}, {"target", {{"platform", "cpu"}}}});
    loaded = command({{"command", "load"}, {"library", 0}, {"name", "sample"}, {"binary", binary}});
  }

  // Gives the `done` or `unsupported` that ends the call.
  Json call(const std::string& function, const Json& args, const Json& kwargs = Json::object()) {
    return command({{"command", "call"},
                    {"library", 0},
                    {"function", function},
                    {"args", args},
                    {"kwargs", kwargs}});
  }

  Json tensor(const Shape& shape, const Shape& strides, std::string_view dtype = "float32") {
    return {{"tensor",
             {{"storage", next_address()},
              {"offset", 0},
              {"dtype", dtype},
              {"shape", shape},
              {"strides", strides}}}};
  }

  [[nodiscard]] int line_at(const Json& places) const {
    std::vector<std::uint64_t> offsets;
    for (const Json& place : places) offsets.push_back(place.at(1));
    return locate(extension_, offsets).value_or(Location{}).line;
  }

  Json loaded;
  std::vector<std::string> requests;

 private:
  std::uint64_t next_address() { return address_ += 1 << 20; }

  Json command(const Json& message) {
    for (host_.send(message);;) {
      Json request = host_.receive();
      const std::string kind = request.at("request");
      if (kind == "done" || kind == "unsupported" || kind == "faulted") return request;
      if (kind == "op") {
        requests.push_back(request.at("name"));
      } else {
        requests.push_back(kind + " " + request.value("data", request["bytes"].dump()));
      }
      host_.send(kind == "op" ? infer(request) : Json{{"address", next_address()}});
    }
  }

  static void take_operands(Json& value, std::vector<Json>& operands) {
    if (value.contains("tensor")) {
      operands.push_back(value["tensor"]);
      value = {{"operand", operands.size() - 1}};
    } else if (value.is_array()) {
      for (Json& item : value) take_operands(item, operands);
    }
  }

  Json infer(Json& request) {
    std::vector<Json> operands;
    take_operands(request["args"], operands);
    std::vector<TensorLayout> layouts(operands.size());
    std::ranges::transform(operands, layouts.begin(), [](const Json& one) {
      const DType type = parse_dtype(one["dtype"].get<std::string>()).value_or(DType::fp32);
      return TensorLayout{type, one["shape"], one["strides"]};
    });
    Json results = Json::array();
    try {
      const LibraryOp op{request["name"], request["overload"].get<std::string>(), request.dump()};
      for (const std::optional<InferredTensor>& result : infer_results(op, layouts)) {
        if (!result) throw std::runtime_error("an undefined result");
        const auto& [dtype, shape, strides] = result->layout;
        results.push_back(tensor(shape, strides, info_of(dtype).torch_name));
        if (!result->view_of) continue;
        const Json& base = operands.at(*result->view_of);
        results.back()["tensor"]["storage"] = base["storage"];
        results.back()["tensor"]["offset"] =
            base["offset"].get<std::size_t>() + result->offset / size_of(dtype);
      }
    } catch (const std::runtime_error& error) {
      return {{"error", error.what()}};
    }
    return {{"results", results}};
  }

  Extension extension_;
  HostProcess host_ = HostProcess::native({});
  std::uint64_t address_ = std::uint64_t{0x7FF5} << 48;
};

}  // namespace kbench::test
