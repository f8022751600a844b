mote_layer(tools mote_jit mote_lang mote_player mote_platform)
target_link_libraries(mote_tools PRIVATE fmt::fmt)

find_package(nlohmann_json REQUIRED)
target_link_libraries(mote_tools PUBLIC nlohmann_json::nlohmann_json)
