mote_layer(lang mote_core fmt::fmt)
# Where clang-tidy sees this `operator new`, it blames every move and destructor that might allocate.
set_source_files_properties(memory_limit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
