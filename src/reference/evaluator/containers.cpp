#include "evaluator/containers.h"

#include <algorithm>

#include "evaluator/operations.h"
#include "tensors/indexing.h"
#include "tensors/operators.h"

namespace kbench::python {
namespace {

constexpr int kLongestSequence = 1 << 22;

Int position_in(const Object& container, const Object& index) {
  const Int length = length_of(container);
  const Int position = to_index(index);
  if (position < -length || position >= length)
    refuse(type_name(container) + " index out of range");
  return position < 0 ? position + length : position;
}

Range positions_in(const Object& container, const Slice& slice) {
  const std::int64_t length = to_int64(length_of(container));
  const std::int64_t step = slice.step.value_or(1);
  const std::int64_t least = step < 0 ? -1 : 0;
  const std::int64_t most = length + least;
  const auto bound = [&](std::optional<std::int64_t> given, bool is_low) {
    if (!given) return is_low ? least : most;
    return std::clamp(*given < 0 ? *given + length : *given, least, most);
  };
  return make_range(bound(slice.start, step > 0), bound(slice.stop, step < 0), step);
}

Int member_of(const Range& range, Int position) { return range.start + position * range.step; }

Object item_at(const Object& container, Int position) {
  const auto at = static_cast<std::size_t>(position);
  if (const auto* sequence = container.as<SequencePtr>()) return (*sequence)->items[at];
  if (const auto* range = container.as<Range>()) return member_of(*range, position);
  if (const auto* dict = container.as<DictPtr>()) return (*dict)->entries[at].first;
  return container.as<std::string>()->substr(at, 1);
}

Object sliced(const Object& container, const Slice& slice) {
  const Range positions = positions_in(container, slice);
  if (const auto* range = container.as<Range>()) {
    return Range{to_int64(member_of(*range, positions.start)),
                 to_int64(Int{range->step} * positions.step), positions.length};
  }
  Objects items;
  for (Int i = 0; i < positions.length; ++i) {
    items.push_back(item_at(container, member_of(positions, i)));
  }
  if (const auto* sequence = container.as<SequencePtr>()) {
    return (*sequence)->is_list ? make_list(std::move(items)) : make_tuple(std::move(items));
  }
  std::string text;
  for (const Object& letter : items) text += *letter.as<std::string>();
  return text;
}

void check_key(const Object& key) {
  if (key.is<None, bool, Int, double, std::string, at::ScalarType>()) return;
  if (type_name(key) != "tuple")
    refuse_type("a number, a string, a dtype or a tuple as a key", key);
  for (const Object& part : items_of(key)) check_key(part);
}

auto find_entry(Dict& dict, const Object& key) {
  check_key(key);
  return std::find_if(dict.entries.begin(), dict.entries.end(),
                      [&](const auto& entry) { return is_same_or_equal(entry.first, key); });
}

auto existing_entry(Dict& dict, const Object& key) {
  const auto entry = find_entry(dict, key);
  if (entry == dict.entries.end()) refuse("the dict has no such key");
  return entry;
}

Objects& changeable_items(const Object& list) {
  if (type_name(list) != "list") refuse("the items of " + type_name(list) + " cannot be changed");
  return (*list.as<SequencePtr>())->items;
}

void set_slice(const Object& list, const Slice& slice, const Objects& values) {
  Objects& items = changeable_items(list);
  const Range positions = positions_in(list, slice);
  if (positions.step == 1) {
    const auto first = items.begin() + positions.start;
    items.insert(items.erase(first, first + static_cast<std::int64_t>(positions.length)),
                 values.begin(), values.end());
    return check_length(items.size());
  }
  if (positions.length != values.size()) refuse("a slice with a step cannot change its length");
  for (std::size_t i = 0; i < values.size(); ++i) {
    items[static_cast<std::size_t>(member_of(positions, i))] = values[i];
  }
}

}  // namespace

void check_length(Int length) {
  if (length <= kLongestSequence) return;
  refuse("more than the limit of " + std::to_string(kLongestSequence) + " items: use a tensor");
}

Int length_of(const Object& container) {
  if (const auto* sequence = container.as<SequencePtr>()) return (*sequence)->items.size();
  if (const auto* range = container.as<Range>()) return range->length;
  if (const auto* dict = container.as<DictPtr>()) return (*dict)->entries.size();
  if (const auto* text = container.as<std::string>()) return text->size();
  const auto* tensor = container.as<at::Tensor>();
  if (tensor == nullptr) refuse_type("a sequence", container);
  if (tensor->dim() == 0) refuse("a tensor without dimensions has no length and no items");
  return tensor->size(0);
}

IteratorPtr iterate(const Object& iterable) {
  if (const auto* iterator = iterable.as<IteratorPtr>()) return *iterator;
  const Int first_length = length_of(iterable);
  if (iterable.is<at::Tensor>()) return iterate(call_operator("unbind", {iterable}));
  // A list may grow or shrink meanwhile.
  auto next = [iterable, first_length, position = Int{0}]() mutable -> std::optional<Object> {
    const Int length = length_of(iterable);
    if (iterable.is<DictPtr>() && length != first_length) refuse("the dict changed its size");
    if (position < length) return item_at(iterable, position++);
    position = std::numeric_limits<Int>::max();
    return std::nullopt;
  };
  return std::make_shared<Iterator>(Iterator{std::move(next)});
}

Objects items_of(const Object& iterable) {
  if (const auto* sequence = iterable.as<SequencePtr>()) return (*sequence)->items;
  Objects items;
  const IteratorPtr iterator = iterate(iterable);
  while (std::optional<Object> item = iterator->next()) {
    items.push_back(std::move(*item));
    check_length(items.size());
  }
  return items;
}

Range make_range(std::int64_t start, std::int64_t stop, std::int64_t step) {
  if (step == 0) refuse("a step cannot be zero");
  const Int distance = step > 0 ? Int{stop} - start : Int{start} - stop;
  return {start, step, distance <= 0 ? 0 : (distance - 1) / (step > 0 ? step : -Int{step}) + 1};
}

Slice make_slice(const Object& start, const Object& stop, const Object& step) {
  const auto bound = [](const Object& given) -> std::optional<std::int64_t> {
    if (given.is<None>()) return std::nullopt;
    return to_int64(std::clamp<Int>(to_index(given), -INT64_MAX, INT64_MAX));
  };
  return {bound(start), bound(stop), bound(step)};
}

Object get_item(const Object& container, const Object& index) {
  if (const auto* tensor = container.as<at::Tensor>()) return get_elements(*tensor, index);
  if (const auto* dict = container.as<DictPtr>()) return existing_entry(**dict, index)->second;
  if (const auto* slice = index.as<Slice>()) return sliced(container, *slice);
  return item_at(container, position_in(container, index));
}

void set_item(const Object& container, const Object& index, Object value) {
  if (const auto* tensor = container.as<at::Tensor>()) return set_elements(*tensor, index, value);
  if (const auto* dict = container.as<DictPtr>()) {
    const auto entry = find_entry(**dict, index);
    if (entry == (*dict)->entries.end()) {
      (*dict)->entries.emplace_back(index, std::move(value));
    } else {
      entry->second = std::move(value);
    }
  } else if (const auto* slice = index.as<Slice>()) {
    set_slice(container, *slice, items_of(value));
  } else {
    Objects& items = changeable_items(container);
    items[static_cast<std::size_t>(position_in(container, index))] = std::move(value);
  }
}

void remove_item(const Object& container, const Object& index) {
  if (const auto* dict = container.as<DictPtr>()) {
    (*dict)->entries.erase(existing_entry(**dict, index));
  } else if (const auto* slice = index.as<Slice>()) {
    set_slice(container, *slice, {});
  } else {
    Objects& items = changeable_items(container);
    items.erase(items.begin() + static_cast<std::int64_t>(position_in(container, index)));
  }
}

}  // namespace kbench::python
