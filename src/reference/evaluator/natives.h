#pragma once

#include <map>

#include "evaluator/object.h"

// The library's functions that the prelude cannot express.
namespace kbench::python {

class Natives : public std::map<std::string, Object> {
 public:
  // A function that takes from `least` to `most` arguments, all by position.
  void add(const std::string& dotted, std::size_t least, std::size_t most,
           std::function<Object(const Objects&)> body);
};

// By dotted name.
const Natives& natives();

void add_class_natives(Natives& table);
void add_random_natives(Natives& table);
void add_math_natives(Natives& table);
void add_tensor_natives(Natives& table);

}  // namespace kbench::python
