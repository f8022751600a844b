// Pages of machine code. They are written first and then made executable, and are never both.
#pragma once

#include <sys/mman.h>

#include <cstring>
#include <span>

namespace mote::jit {

class ExecutableMemory {
 public:
  explicit ExecutableMemory(std::span<const uint8_t> code)
      : size_(code.size()), pages_(mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (pages_ != MAP_FAILED) {
      std::memcpy(pages_, code.data(), size_);
      usable_ = mprotect(pages_, size_, PROT_READ | PROT_EXEC) == 0;
    }
  }
  ExecutableMemory(const ExecutableMemory&) = delete;
  ExecutableMemory& operator=(const ExecutableMemory&) = delete;
  ~ExecutableMemory() {
    if (pages_ != MAP_FAILED) {
      munmap(pages_, size_);
    }
  }

  // Null where the system forbids making code.
  [[nodiscard]] uint8_t* start() const { return usable_ ? static_cast<uint8_t*>(pages_) : nullptr; }

 private:
  size_t size_;
  void* pages_;
  bool usable_ = false;
};

}  // namespace mote::jit
