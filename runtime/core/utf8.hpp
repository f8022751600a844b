// Tells where the characters of UTF-8 text begin.
#pragma once

namespace mote {

constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace mote
