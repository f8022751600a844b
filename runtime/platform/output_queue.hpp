// Writes to standard output and standard error from a thread of its own, in order, so that the caller never waits for
// whoever reads them.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace mote {

class OutputQueue {
 public:
  OutputQueue();
  // Waits until all is written.
  ~OutputQueue();
  OutputQueue(const OutputQueue&) = delete;
  OutputQueue& operator=(const OutputQueue&) = delete;

  // `stream` is a file descriptor.
  void add(int stream, std::string_view text);
  // In bytes: all that was ever added, and what of that is not written yet.
  [[nodiscard]] size_t added() const;
  [[nodiscard]] size_t waiting() const;

  // Whether any queue has failed to write to standard output.
  static bool has_lost_output();

 private:
  struct Piece {
    int stream = 0;
    std::string text;
  };

  void write_pieces();

  mutable std::mutex mutex_;  // guards the next four
  std::vector<Piece> pieces_;
  size_t added_ = 0;
  size_t written_ = 0;
  bool closing_ = false;

  std::condition_variable changed_;
  std::thread thread_;
};

}  // namespace mote
