// Does jobs on other threads, so that the game plays on while files are written.
#pragma once

#include <future>

#include "player/job_queue.hpp"

namespace mote {

class BackgroundJobs final : public JobQueue {
 public:
  void wait() const override;
  std::vector<Diagnostic> take_reports() override;

 private:
  void run(Job job) override;

  std::vector<std::shared_future<Diagnostic>> running_;
};

}  // namespace mote
