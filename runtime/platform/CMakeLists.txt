find_package(Threads REQUIRED)

mote_layer(platform mote_player Threads::Threads)
target_link_libraries(mote_platform PRIVATE fmt::fmt)
