// Processor time, as the least of several tries, so that other work on the machine counts for little.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "support/process.hpp"

namespace mote {

inline constexpr int tries = 5;

struct Timed {
  double seconds = 1e9;
  std::string output;
};

inline void insist(bool holds, const std::string& otherwise) {
  if (!holds) {
    fmt::print(stderr, "the benchmark is void: {}\n", otherwise);
    std::exit(1);
  }
}

inline double children_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// `prepare` runs before each try, and is not timed.
inline Timed time_process(
    const Invocation& invocation, const std::function<void()>& prepare = [] {}, int attempts = tries) {
  Timed best;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    prepare();
    const double before = children_seconds();
    const Outcome outcome = run_process(invocation);
    insist(outcome.status == 0, fmt::format("`{}` failed: {}", fmt::join(invocation.arguments, " "), outcome.errors));
    best = {std::min(best.seconds, children_seconds() - before), outcome.output};
  }
  return best;
}

double seconds_for(const auto& work) {
  const std::clock_t before = std::clock();
  work();
  return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

// Seconds for one call of `work`, which is given a count from 0.
double time_calls(int count, const auto& work) {
  double best = 1e9;
  for (int attempt = 0; attempt < tries; ++attempt) {
    best = std::min(best, seconds_for([&] {
                      for (int index = 0; index < count; ++index) {
                        work(index);
                      }
                    }));
  }
  return best / count;
}

}  // namespace mote
