mote_layer(core)
target_compile_options(mote_core PRIVATE -fno-exceptions)
# Its files include little, and how the CPU's loop is optimised should not depend on their neighbours.
set_target_properties(mote_core PROPERTIES UNITY_BUILD OFF)
