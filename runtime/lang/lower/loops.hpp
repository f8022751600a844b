// The counters of loops. Each method adds what comes before the loop to `steps`, and leaves the body to its caller.
#pragma once

#include <functional>

#include "lang/lower/lowerer.hpp"

namespace mote::lang {

class Loops : Lowerer {
 public:
  using Lowerer::Lowerer;

  using Round = std::function<void(const Node* counter, const Node* loop, Nodes& body)>;

  // Sets the loop to count from 0 to below `limit`, and gives the counter.
  const Node* count_up(const Node* limit, Node& loop, Nodes& steps);
  // Sets the loop to count from `start` to just before `end`, and gives the counter.
  const Node* count_through(const Node* start, const Node* end, int32_t stride, Node& loop, Nodes& steps);
  // A whole loop through the indexes of a collection that is settled. `round` adds to the body, and is given the
  // counter.
  void for_each_index(const Node* collection, Nodes& steps, const Round& round);
};

}  // namespace mote::lang
