find_package(Threads REQUIRED)

mote_layer(studio mote_core mote_jit mote_lang mote_media Threads::Threads)
target_link_libraries(mote_studio PRIVATE fmt::fmt)

find_package(nlohmann_json REQUIRED)
target_link_libraries(mote_studio PUBLIC nlohmann_json::nlohmann_json)
