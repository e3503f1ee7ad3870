#include "evaluator/classes.h"

#include "evaluator/containers.h"
#include "evaluator/library.h"
#include "evaluator/natives.h"
#include "evaluator/run.h"

namespace kbench::python {
namespace {

const Callable* with_role(const Object& object, Callable::Role role) {
  const auto* callable = object.as<CallablePtr>();
  return callable != nullptr && (*callable)->role == role ? callable->get() : nullptr;
}

const Object* find_member(const Callable* holder, const std::string& name) {
  for (; holder != nullptr; holder = holder->parent.get()) {
    const auto found = holder->members->values.find(name);
    if (found != holder->members->values.end()) return &found->second;
  }
  return nullptr;
}

Object call_with_self(const Object& method, const Object& self, Arguments arguments) {
  arguments.positional.insert(arguments.positional.begin(), self);
  return call(method, std::move(arguments));
}

// `call` is given the object itself, which it does not keep alive.
CallablePtr make_holder(Callable holder, Object (*call)(const CallablePtr&, Arguments)) {
  holder.members = std::make_shared<Scope>();
  const auto made = std::make_shared<Callable>(std::move(holder));
  made->call = [call, self = std::weak_ptr(made)](Arguments arguments) {
    return call(self.lock(), std::move(arguments));
  };
  return made;
}

Object call_instance(const CallablePtr& self, Arguments arguments) {
  const Nesting nesting;
  const Object* method = find_member(self->parent.get(), "__call__");
  if (method == nullptr) refuse("an object of " + self->name + " cannot be called");
  return call_with_self(*method, self, std::move(arguments));
}

Object instantiate(const CallablePtr& type, Arguments arguments) {
  CallablePtr self = make_holder(
      {.name = type->name, .role = Callable::Role::instance, .parent = type}, call_instance);
  Run::current().capture(self->members);
  if (const Object* init = find_member(type.get(), "__init__")) {
    call_with_self(*init, self, std::move(arguments));
  } else if (!arguments.positional.empty() || !arguments.keywords.empty()) {
    refuse(type->name + "() takes no arguments");
  }
  return self;
}

// From its name, its bases, its methods and its constants.
Object make_class(const Objects& parts) {
  const Objects bases = items_of(parts[1]);
  Callable type{.name = *text_in(parts[0]), .role = Callable::Role::type};
  if (!bases.empty()) {
    // So super().__init__() has nothing to do.
    const Callable* base = with_role(bases[0], Callable::Role::type);
    if (bases.size() > 1 || base == nullptr || find_member(base, "__init__") != nullptr)
      refuse("a class may have one base, which has no __init__ or is nn.Module");
    type.parent = *bases[0].as<CallablePtr>();
  }
  CallablePtr made = make_holder(std::move(type), instantiate);
  for (const auto& [name, value] : (*parts[3].as<DictPtr>())->entries) {
    // Python would make a method of some of them.
    if (with_role(value, Callable::Role::function) != nullptr)
      refuse("a class's constant is a function");
    made->members->values[*text_in(name)] = value;
  }
  for (const auto& [name, method] : (*parts[2].as<DictPtr>())->entries)
    made->members->values[*text_in(name)] = method;
  return made;
}

}  // namespace

std::optional<Object> member_of(const Object& owner, const std::string& name) {
  const auto* holder = owner.as<CallablePtr>();
  if (holder == nullptr || (*holder)->role == Callable::Role::function) return std::nullopt;
  const Object* member = find_member(holder->get(), name);
  if (member == nullptr) refuse((*holder)->name + " has no '" + name + "' in a reference");
  const bool is_method = with_role(*member, Callable::Role::function) != nullptr &&
                         !(*holder)->members->values.contains(name);
  if ((*holder)->role == Callable::Role::type || !is_method) return *member;
  return make_callable(name, [owner, method = *member](Arguments arguments) {
    return call_with_self(method, owner, std::move(arguments));
  });
}

void set_attribute(const Object& owner, const std::string& name, Object value) {
  const Callable* instance = with_role(owner, Callable::Role::instance);
  if (instance == nullptr) refuse("a reference cannot set an attribute of " + type_name(owner));
  instance->members->values.insert_or_assign(name, std::move(value));
}

void add_class_natives(Natives& table) {
  const auto name_in = [](const Object& name) {
    if (!name.is<std::string>()) refuse_type("a name", name);
    return *name.as<std::string>();
  };
  table.add(std::string(kClassMaker), 4, 4, make_class);
  table.add("builtins.super", 0, 2, [](const Objects&) { return Package{"super"}; });
  table.add("super.__init__", 0, 0, [](const Objects&) { return None{}; });
  table.add("builtins.setattr", 3, 3, [=](const Objects& a) {
    set_attribute(a[0], name_in(a[1]), a[2]);
    return None{};
  });
  // What is missing here may be there in Python, so these refuse it.
  table.add("builtins.getattr", 2, 3,
            [=](const Objects& a) { return attribute_of(a[0], name_in(a[1])); });
  table.add("builtins.hasattr", 2, 2, [=](const Objects& a) {
    attribute_of(a[0], name_in(a[1]));
    return true;
  });
}

}  // namespace kbench::python
