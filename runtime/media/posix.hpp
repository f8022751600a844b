// What writing files needs beyond standard C++. A port to another system replaces posix.cpp.
#pragma once

#include <cstdio>
#include <string>

namespace mote::posix {

// These two set `errno` when they give false.
bool may_write(const std::string& path);
bool sync_file(std::FILE* stream);

// Makes a rename last through a power cut, on file systems that offer it.
void sync_folder(const std::string& path);

// If `path` is where standard output or standard error goes, a new stream that carries on from there. Otherwise null.
std::FILE* share_standard_stream(const std::string& path);

}  // namespace mote::posix
