// Applies an Invocation's changes to this process's environment for as long as it lives.
#pragma once

#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace mote {

class ScopedEnvironment {
 public:
  explicit ScopedEnvironment(const std::vector<std::string>& changes) {
    for (const std::string& change : changes) {
      const std::string name = change.substr(0, change.find('='));
      const char* value = std::getenv(name.c_str());
      originals_.try_emplace(name, value != nullptr ? name + "=" + value : name);
      apply(change);
    }
  }
  ~ScopedEnvironment() {
    for (const auto& [name, original] : originals_) {
      apply(original);
    }
  }
  ScopedEnvironment(const ScopedEnvironment&) = delete;
  ScopedEnvironment& operator=(const ScopedEnvironment&) = delete;

 private:
  static void apply(const std::string& change) {
    if (const size_t equals = change.find('='); equals == std::string::npos) {
      unsetenv(change.c_str());
    } else {
      setenv(change.substr(0, equals).c_str(), change.substr(equals + 1).c_str(), 1);
    }
  }

  std::map<std::string, std::string> originals_;
};

}  // namespace mote
