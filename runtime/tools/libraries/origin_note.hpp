// The text file beside an added library. It says where the library came from, and has a hash of each file as it came,
// by which an edited file is told from one that may be replaced.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace mote {

struct OriginNote {
  std::string address;
  std::string commit;                         // may be empty
  std::map<std::string, std::string> hashes;  // by the path inside the library
};

std::string hash_for_note(std::string_view contents);

std::string format_origin_note(const OriginNote& note);
// `file` names the text in messages. Throws a Refusal.
OriginNote parse_origin_note(const std::string& file, std::string_view text);

}  // namespace mote
