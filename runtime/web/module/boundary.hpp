// How the module and the page call each other. Bytes and text go to the page as an address and a size. They come from
// it in one buffer, which the page fills before it calls or returns.
#pragma once

#include "formats/bytes.hpp"

#ifdef __wasm__
#define MOTE_EXPORT(name) extern "C" [[clang::export_name(#name)]] auto page_calls_##name
#define MOTE_IMPORT(name) extern "C" [[clang::import_module("page"), clang::import_name(#name)]] auto name
#else
#define MOTE_EXPORT(name) extern "C" auto page_calls_##name
#define MOTE_IMPORT(name) extern "C" auto name
#endif

namespace mote::web {

inline Bytes buffer;

}  // namespace mote::web
