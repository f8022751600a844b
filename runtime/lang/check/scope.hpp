// Where the checker is, and the local names that it can see from there.
#pragma once

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "lang/check/index.hpp"

namespace mote::lang {

// Why a local cannot be changed.
enum class Fixed : uint8_t { no, counter, key, payload, parameter };

// A local name. Its node is a place or a constant, or null after an error in its declaration.
struct Binding {
  std::string_view name;
  const Node* node = nullptr;
  Fixed fixed = Fixed::no;
  // For the item of a loop over a list, a pool or a table: what `remove` needs.
  const Node* collection = nullptr;
  const Node* index = nullptr;
  const Node* loop = nullptr;
  Span span;          // of the name, where it is declared
  uint32_t id = 0;    // no other binding has it, not even that of the same name in another instance
  size_t hidden = 0;  // the position in `Bindings` of the one that it hides

  [[nodiscard]] Referent referent() const;
};

// A stack of them, in which finding a name takes no longer when there are many.
class Bindings {
 public:
  // The innermost last.
  [[nodiscard]] const std::vector<Binding>& all() const { return bindings_; }

  // The innermost of that name, among those from position `first` on; or null.
  [[nodiscard]] const Binding* find(std::string_view name, size_t first = 0) const {
    const auto found = innermost_.find(name);
    return found == innermost_.end() || found->second <= first ? nullptr : &bindings_[found->second - 1];
  }

  // Both allocations come first, so that `keep_first` finds the stack in order if either fails.
  Binding& add(const Binding& binding) {
    size_t& innermost = innermost_[binding.name];
    Binding& added = bindings_.emplace_back(binding);
    added.hidden = std::exchange(innermost, bindings_.size());
    return added;
  }

  void keep_first(size_t count) {
    for (; bindings_.size() > count; bindings_.pop_back()) {
      if (const Binding& last = bindings_.back(); last.hidden == 0) {
        innermost_.erase(last.name);
      } else {
        innermost_[last.name] = last.hidden;
      }
    }
  }

 private:
  std::vector<Binding> bindings_;
  // Positions count from 1 here and in `Binding::hidden`, and 0 is none.
  std::unordered_map<std::string_view, size_t> innermost_;
};

// A lambda whose body is being checked.
struct Lambda {
  // A local of the code around the lambda that its body names.
  struct Capture {
    std::string_view name;
    size_t binding = 0;             // its position in `Bindings`
    const Node* outside = nullptr;  // what the name stands for there
    const Node* inside = nullptr;
    Local* holder = nullptr;  // of its address, or of its value if that never changes
  };

  Lambda* outer = nullptr;
  size_t first_binding = 0;  // those before this one are not its own
  uint32_t id = 0;           // stands for its captures, as the id of a binding does for that binding
  std::vector<Capture> captures;
};

// A file, and perhaps a place in one of its routines.
struct Scope {
  Module* module = nullptr;
  Routine* routine = nullptr;
  const Symbol* owner = nullptr;  // whose declaration it is in, which gives the types and sizes of an instance
  Lambda* lambda = nullptr;
  Bindings bindings;
  size_t block_start = 0;
  const Node* loop = nullptr;
  std::string_view being_declared;  // the local whose first value is being checked
  bool sees_all_fields = false;     // in a debugger, even those of the records that stand for something else
};

// Gives `slot` a value until the end of the C++ block.
template <class T>
class Override {
 public:
  Override(T& slot, T value) : slot_(slot), before_(std::exchange(slot, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { slot_ = std::move(before_); }

 private:
  T& slot_;
  T before_;
};

// Names bound while this lives end with it.
class Block {
 public:
  explicit Block(Scope& scope) : scope_(scope), start_(scope.block_start, scope.bindings.all().size()) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block() { scope_.bindings.keep_first(scope_.block_start); }

 private:
  Scope& scope_;
  Override<size_t> start_;
};

}  // namespace mote::lang
