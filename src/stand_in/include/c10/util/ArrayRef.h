#pragma once

#include <c10/util/Exception.h>
#include <c10/util/Optional.h>

#include <array>
#include <initializer_list>
#include <iterator>
#include <type_traits>

namespace c10 {
inline namespace kbench_stand_in {

template <class T>
class ArrayRef {
 public:
  using value_type = T;
  using iterator = const T*;
  using const_iterator = const T*;
  using size_type = std::size_t;

  constexpr ArrayRef() : ArrayRef(nullptr, std::size_t{0}) {}
  constexpr ArrayRef(const T& one) : ArrayRef(&one, 1) {}
  constexpr ArrayRef(const T* first, std::size_t count) : first_(first), count_(count) {}
  constexpr ArrayRef(const T* first, const T* end) : ArrayRef(first, end - first) {}
  constexpr ArrayRef(const std::initializer_list<T>& items)
      : ArrayRef(items.begin(), items.size()) {}
  template <class Allocator>
  ArrayRef(const std::vector<T, Allocator>& items) : ArrayRef(items.data(), items.size()) {}
  template <std::size_t N>
  constexpr ArrayRef(const std::array<T, N>& items) : ArrayRef(items.data(), N) {}
  template <std::size_t N>
  constexpr ArrayRef(const T (&items)[N]) : ArrayRef(items, N) {}

  constexpr iterator begin() const { return first_; }
  constexpr iterator end() const { return first_ + count_; }
  constexpr iterator cbegin() const { return begin(); }
  constexpr iterator cend() const { return end(); }
  constexpr auto rbegin() const { return std::reverse_iterator<iterator>(end()); }
  constexpr auto rend() const { return std::reverse_iterator<iterator>(begin()); }
  constexpr bool empty() const { return count_ == 0; }
  constexpr const T* data() const { return first_; }
  constexpr std::size_t size() const { return count_; }
  constexpr const T& operator[](std::size_t index) const { return first_[index]; }
  const T& front() const { return at(0); }
  const T& back() const { return at(count_ - 1); }
  const T& at(std::size_t index) const {
    TORCH_CHECK(index < count_, "ArrayRef: the index is out of range");
    return first_[index];
  }
  ArrayRef slice(std::size_t start) const { return slice(start, count_ - start); }
  ArrayRef slice(std::size_t start, std::size_t count) const {
    TORCH_CHECK(start <= count_ && count <= count_ - start, "ArrayRef: the slice is out of range");
    return ArrayRef(first_ + start, count);
  }
  bool equals(ArrayRef other) const {
    if (count_ != other.count_) return false;
    for (std::size_t i = 0; i < count_; ++i) {
      if (!(first_[i] == other[i])) return false;
    }
    return true;
  }
  std::vector<T> vec() const { return std::vector<T>(begin(), end()); }

 private:
  const T* first_;
  std::size_t count_;
};

#define KBENCH_COMPARE_LISTS(Left, Right)    \
  template <class T>                         \
  bool operator==(Left left, Right right) {  \
    return ArrayRef<T>(left).equals(right);  \
  }                                          \
  template <class T>                         \
  bool operator!=(Left left, Right right) {  \
    return !ArrayRef<T>(left).equals(right); \
  }
KBENCH_COMPARE_LISTS(ArrayRef<T>, ArrayRef<T>)
KBENCH_COMPARE_LISTS(const std::vector<T>&, ArrayRef<T>)
KBENCH_COMPARE_LISTS(ArrayRef<T>, const std::vector<T>&)
#undef KBENCH_COMPARE_LISTS

template <class T>
std::ostream& operator<<(std::ostream& out, ArrayRef<T> items) {
  out << '[';
  for (std::size_t i = 0; i < items.size(); ++i) out << (i == 0 ? "" : ", ") << items[i];
  return out << ']';
}

using IntArrayRef = ArrayRef<std::int64_t>;

template <class T>
class OptionalArrayRef : public std::optional<ArrayRef<T>> {
  using Base = std::optional<ArrayRef<T>>;

 public:
  OptionalArrayRef() = default;
  OptionalArrayRef(std::nullopt_t) {}
  OptionalArrayRef(const Base& items) : Base(items) {}
  OptionalArrayRef(const T& one) : Base(ArrayRef<T>(one)) {}
  OptionalArrayRef(const std::initializer_list<T>& items) : Base(ArrayRef<T>(items)) {}
  template <class List, class = std::enable_if_t<std::is_convertible_v<const List&, ArrayRef<T>> &&
                                                 !std::is_convertible_v<const List&, T>>>
  OptionalArrayRef(const List& items) : Base(ArrayRef<T>(items)) {}
};

using OptionalIntArrayRef = OptionalArrayRef<std::int64_t>;

template <class T, unsigned N = 0>
class SmallVector : public std::vector<T> {
 public:
  using std::vector<T>::vector;
  explicit SmallVector(ArrayRef<T> items) : std::vector<T>(items.begin(), items.end()) {}
};

using DimVector = SmallVector<std::int64_t, 5>;

template <class List>
std::int64_t multiply_integers(const List& items) {
  std::int64_t product = 1;
  for (const auto item : items) product *= item;
  return product;
}

}  // namespace kbench_stand_in
}  // namespace c10
