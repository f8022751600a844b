// Whether this build has the JIT. A test that compares the engines is skipped without it, and never passes.
#pragma once

namespace mote {

#ifdef MOTE_HAS_JIT
inline constexpr bool has_jit = true;
#else
inline constexpr bool has_jit = false;
#endif

}  // namespace mote
