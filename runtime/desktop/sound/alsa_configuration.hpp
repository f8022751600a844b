// Readies ALSA's configuration for PortAudio, which opens every device that it names only to list it. Two of the stock
// ones load FFmpeg's libraries, which take nearly as much memory as the rest of the console.
#pragma once

namespace mote {

// Takes those two out of this process's copy, unless another part of it uses them. False when there is not even an
// entry for the default device: PortAudio aborts on an empty list. Where there is no ALSA, it does nothing.
bool prepare_alsa_configuration();

}  // namespace mote
