#include "platform/output_queue.hpp"

#include <atomic>
#include <utility>

#include "platform/posix.hpp"

namespace mote {
namespace {

std::atomic<bool> lost_queued_output = false;

}  // namespace

OutputQueue::OutputQueue() : thread_([this] { write_pieces(); }) {}

OutputQueue::~OutputQueue() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void OutputQueue::add(int stream, std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (pieces_.empty() || pieces_.back().stream != stream) {
    pieces_.push_back({stream});
  }
  pieces_.back().text += text;
  added_ += text.size();
  changed_.notify_one();
}

size_t OutputQueue::added() const {
  const std::lock_guard lock(mutex_);
  return added_;
}

size_t OutputQueue::waiting() const {
  const std::lock_guard lock(mutex_);
  return added_ - written_;
}

bool OutputQueue::has_lost_output() { return lost_queued_output; }

void OutputQueue::write_pieces() {
  std::unique_lock lock(mutex_);
  while (!closing_ || !pieces_.empty()) {
    changed_.wait(lock, [&] { return closing_ || !pieces_.empty(); });
    for (const Piece& piece : std::exchange(pieces_, {})) {
      lock.unlock();
      if (!posix::write_all(piece.stream, piece.text) && piece.stream == posix::standard_output) {
        lost_queued_output = true;
      }
      lock.lock();
      written_ += piece.text.size();
    }
  }
}

}  // namespace mote
