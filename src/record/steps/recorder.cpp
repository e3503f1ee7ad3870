#include "recorder.h"

#include <fmt/format.h>

#include "kbench/core/limits.h"

namespace kbench {
namespace {

// Whatever host code gets wrong in a request would be an error of the real runtime.
template <class Work>
auto blaming_host_code(const Location& where, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw RecordingEnded(Status::launch_error, "host_code", where, error.cause());
  } catch (const Json::exception&) {
    throw senseless_message(where);
  }
}

const CaseTensor& case_tensor(const Case& which, std::size_t tensor) {
  const std::size_t inputs = which.inputs.size();
  return tensor < inputs ? which.inputs[tensor] : which.outputs.at(tensor - inputs);
}

}  // namespace

Json Recorder::value_of(std::size_t tensor) {
  const std::size_t buffer = buffer_seen_as(case_, tensor);
  return blaming_host_code({}, [&] {
    return value_of({{allocation_of(buffer)}, layout_of(case_tensor(case_, buffer))});
  });
}

Json Recorder::answer(const Json& request, const Location& where) {
  where_ = where;
  if (++requests_ > limits::kHostRequests) {
    throw cannot_record(where, fmt::format("more than {} calls", limits::kHostRequests));
  }
  return blaming_host_code(where, [&] { return dispatch(request); });
}

void Recorder::end_phase(const Json& returned) {
  where_ = {};
  blaming_host_code(where_, [&] { return with_operands(returned, record_.of(phase_).returned); });
  phase_ = phase_ == HostPhase::setup ? HostPhase::first_call : HostPhase::second_call;
  tensors_.clear();
  requests_ = 0;
}

Json Recorder::dispatch(const Json& request) {
  static const std::map<std::string, Json (Recorder::*)(const Json&)> kHandlers{
      {"allocate", &Recorder::allocate},
      {"fill", &Recorder::fill},
      {"copy", &Recorder::copy},
      {"upload", &Recorder::upload},
      {"symbol", &Recorder::symbol},
      {"parameters", &Recorder::parameters},
      {"launch", &Recorder::launch},
      {"op", &Recorder::op},
      {"initialised", &Recorder::initialised},
      {"weight", &Recorder::weight}};
  const auto handler = kHandlers.find(request.at("request").get<std::string>());
  if (handler == kHandlers.end()) throw InputError("the host code made an unknown request");
  return (this->*handler->second)(request);
}

Json Recorder::allocate(const Json& request) {
  Scratch scratch{.bytes = count_in(request.at("bytes"))};
  const Json name = request.value("dtype", Json());
  if (name.is_string()) scratch.dtype = parse_dtype(name.get<std::string>()).value_or(DType::fp32);
  if (scratch.bytes % size_of(scratch.dtype) != 0) scratch.dtype = DType::uint8;
  return {{"address", addresses_.address_of(add_allocation(std::move(scratch)))}};
}

Json Recorder::fill(const Json& request) {
  const std::size_t bytes = count_in(request.at("bytes"));
  const auto value = static_cast<std::uint8_t>(count_in(request.at("value"), UINT8_MAX));
  if (bytes > 0) add_step(FillStep{span_at(request.at("to"), bytes), bytes, value});
  return Json::object();
}

Json Recorder::copy(const Json& request) {
  const std::size_t bytes = count_in(request.at("bytes"));
  if (bytes == 0) return Json::object();
  add_step(CopyStep{span_at(request.at("to"), bytes), span_at(request.at("from"), bytes), bytes});
  return Json::object();
}

Json Recorder::upload(const Json& request) {
  std::string data = bytes_in(request.at("data"));
  if (data.empty()) return Json::object();
  count_bytes(data.size());
  const Place to = span_at(request.at("to"), data.size());
  add_step(UploadStep{to, addresses_.blob_of(std::move(data))});
  return Json::object();
}

std::size_t Recorder::add_allocation(Scratch scratch) {
  if (record_.allocations.size() >= 3 * limits::kHostRequests) {
    throw cannot_record(where_, "so many tensors");
  }
  if (scratch.name.empty()) {
    scratch.name =
        where_.line == 0 ? "allocation" : fmt::format("allocation of line {}", where_.line);
  }
  addresses_.add(scratch.bytes);
  record_.allocations.push_back({std::move(scratch), phase_});
  return record_.allocations.size() - 1;
}

std::size_t Recorder::allocation_of(std::size_t tensor) {
  if (const auto known = tensors_.find(tensor); known != tensors_.end()) return known->second;
  const CaseTensor& declared = case_tensor(case_, tensor);
  const std::size_t allocation =
      add_allocation({declared.name, declared.dtype, extent_bytes(layout_of(declared))});
  record_.allocations.back().tensor = tensor;
  return tensors_[tensor] = allocation;
}

void Recorder::add_step(Step step) { record_.of(phase_).steps.push_back(std::move(step)); }

void Recorder::count_bytes(std::size_t bytes) {
  held_bytes_ += bytes;
  if (held_bytes_ <= limits::kHostBytes) return;
  throw cannot_record(where_, "more than " + format_bytes(limits::kHostBytes) + " from the host");
}

Place Recorder::span_at(const Json& address, std::size_t bytes) const {
  const std::optional<Place> place = addresses_.place_of(count_in(address, UINT64_MAX));
  if (!place) throw InputError("an address is not in the device's memory");
  const Scratch& within = record_.allocations[place->buffer].scratch;
  const auto offset = static_cast<std::size_t>(place->offset);
  if (offset > within.bytes || bytes > within.bytes - offset) {
    throw InputError(fmt::format("{} bytes at offset {} do not lie within {}, which has {}", bytes,
                                 place->offset, within.name, within.bytes));
  }
  return *place;
}

TensorPlace Recorder::tensor_in(const Json& value) {
  const std::optional<TensorLayout> layout = layout_in(value);
  if (!layout) throw cannot_record(where_, "a tensor of " + value.at("dtype").get<std::string>());
  const std::size_t extent = extent_bytes(*layout);
  // As in PyTorch, an empty tensor may point anywhere.
  if (extent == 0) return {{add_allocation({.dtype = layout->dtype})}, *layout};
  const auto offset = static_cast<std::int64_t>(count_in(value.at("offset")));
  const std::uint64_t address =
      count_in(value.at("storage"), UINT64_MAX) + byte_size({offset}, layout->dtype);
  if (address % size_of(layout->dtype) != 0) throw InputError("a tensor's data is misaligned");
  return {span_at(address, extent), *layout};
}

Json Recorder::value_of(const TensorPlace& tensor) const {
  const TensorLayout& layout = tensor.layout;
  return {{"tensor",
           {{"storage", addresses_.address_of(tensor.place.buffer)},
            {"offset", tensor.place.offset / static_cast<std::int64_t>(size_of(layout.dtype))},
            {"dtype", info_of(layout.dtype).torch_name},
            {"shape", layout.shape},
            {"strides", layout.strides}}}};
}

// Moves each tensor in the value to the list, and leaves its number there.
Json Recorder::with_operands(const Json& value, std::vector<TensorPlace>& operands) {
  if (value.contains("operand")) throw InputError("an argument is named `operand`");
  if (value.contains("tensor") && value["tensor"].contains("storage")) {
    operands.push_back(tensor_in(value["tensor"]));
    return {{"operand", operands.size() - 1}};
  }
  if (!value.is_structured()) return value;
  Json copy = value;
  for (Json& item : copy) item = with_operands(item, operands);
  return copy;
}

}  // namespace kbench
