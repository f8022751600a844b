mote_layer(core)
target_compile_options(mote_core PRIVATE -fno-exceptions)
