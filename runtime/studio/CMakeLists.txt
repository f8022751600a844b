mote_layer(studio mote_core mote_jit mote_lang mote_media)
target_link_libraries(mote_studio PRIVATE fmt::fmt)
