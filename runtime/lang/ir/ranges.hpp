// What is known of a value in a block: from how it was made, and from the tests on the way there.
#pragma once

#include "lang/ir/body.hpp"

namespace mote::lang::ir {

// Whether `index` is sure to be from 0 to below `length` there.
bool is_index_below(const Body& body, Value index, int64_t length, BlockId block);
bool is_index_below_value(const Body& body, Value index, Value length, BlockId block);

}  // namespace mote::lang::ir
