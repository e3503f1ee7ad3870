#pragma once

#include "evaluator/object.h"

// Lengths, iteration and subscripts, for whatever has them in Python.
namespace kbench::python {

// Refuses a list, a tuple or a string that is longer than any reference needs.
void check_length(Int length);

Int length_of(const Object& container);
IteratorPtr iterate(const Object& iterable);
Objects items_of(const Object& iterable);

Range make_range(std::int64_t start, std::int64_t stop, std::int64_t step);
Slice make_slice(const Object& start, const Object& stop, const Object& step);

Object get_item(const Object& container, const Object& index);
void set_item(const Object& container, const Object& index, Object value);
void remove_item(const Object& container, const Object& index);

}  // namespace kbench::python
