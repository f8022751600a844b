// Jobs that write a file in the background, so that the game plays on, and then have one thing to say.
#pragma once

#include <functional>
#include <future>
#include <vector>

#include "core/diagnostic.hpp"

namespace mote {

// They are done one after another, in the order given.
class JobQueue {
 public:
  // A job that throws a Refusal says `failure`, and the cause.
  void start(std::string failure, std::function<Diagnostic()> job);
  void wait() const;
  [[nodiscard]] size_t count() const { return running_.size(); }
  // Of those that have ended since the last call.
  std::vector<Diagnostic> take_reports();

 private:
  std::vector<std::shared_future<Diagnostic>> running_;
};

}  // namespace mote
