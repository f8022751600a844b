// The kinds of argument that commands take, and how each is read.
#pragma once

#include "cli/usage.hpp"

namespace mote {

// Adds arguments to a command. Each fills in its target, which must outlive it.
class CommandSyntax {
 public:
  explicit CommandSyntax(Usage& command) : command_(&command) {}

  // `name` is an option, such as `-o,--output`, or else what to call an argument that is known by its place, which has
  // no `kind`. `target` is a string or an optional one.
  Usage::Argument& text(const std::string& name, auto& target, const std::string& kind, const std::string& help) {
    return add(name, kind, help, [&target](const std::string& given) { target = given; });
  }

  Usage::Argument& texts(const std::string& name, std::vector<std::string>& target, const std::string& help);
  Usage::Argument& flag(const std::string& name, bool& target, const std::string& help);
  void number(const std::string& name, std::optional<uint64_t>& target, const std::string& help);

  void cart(CartRequest& request);
  void cart_and_map(CartRequest& request);
  void cart_option(CartRequest& request);
  void map_and_cart(CartRequest& request);
  void engine(CartRequest& request);
  void parameters(ParameterValues& values);
  void output(std::string& path, const std::string& what, const std::string& kind = "PNG");

 private:
  Usage::Argument& add(const std::string& name, const std::string& kind, const std::string& help,
                       std::function<void(const std::string& given)> take);

  Usage* command_;
};

}  // namespace mote
